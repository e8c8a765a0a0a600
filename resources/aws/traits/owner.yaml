# yaml-language-server: $schema=../../spec.schema.json
# An ARN may name no account, or another than the caller's, and OpenTofu stores no identity.
outputs:
  owner_account_id:
    role: owner
    value: ${account_id}
    doc: The account that manages it. A refresh with another account's credentials stops.
