# yaml-language-server: $schema=../../spec.schema.json
# For an object in a service instance, which may be another account's. It comes last in `use`, after the object's own read.
outputs:
  owner_account_id:
    is: local
    role: owner
    doc: The account that manages it, which need not be the instance's. A refresh with another account's credentials stops.
read:
  - hook: ibm.RecordOwner
