# yaml-language-server: $schema=../../spec.schema.json
# For a resource whose state has no ARN with an account in it.
outputs:
  owner_account_id:
    value: "{account_id}"
    doc: The account that manages it. A refresh with another account's credentials stops.
