values:
  replica: As officially, the last replica stays when its block is removed.
  replica.kms_key_id: In a set, an empty value does not stand for AWS's key, as an unset one does.
