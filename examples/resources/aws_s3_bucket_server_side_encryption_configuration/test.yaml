values:
  rule.apply_server_side_encryption_by_default.kms_master_key_id: &computed It is computed inside a set, where a removal cannot be seen.
  rule.blocked_encryption_types: *computed
  rule.bucket_key_enabled: *computed
