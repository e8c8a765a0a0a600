# yaml-language-server: $schema=../../spec.schema.json
data_source: ibm_resource_group
doc: Finds a resource group. Give one of `name`, `is_default` and `id`.
sdk: ibm/resourcemanagerv2
id: "{id}"
fields:
  name:
    is: computed
    conflicts: [is_default, id]
    doc: Name of the group.
  is_default:
    api: Default
    is: computed
    conflicts: [name, id]
    doc: True to find the account's default group.
  id:
    api: ID
    is: computed
    conflicts: [name, is_default]
    doc: Id of the group.
outputs:
  crn: CRN of the group.
  state: The state, such as `ACTIVE`.
  account_id:
    inherit: account_id
    doc: The account that owns it.
  quota_id: Id of its quota.
  quota_url: API address of its quota.
  teams_url: API address of its teams.
  payment_methods_url: API address of its payment methods.
  resource_linkages:
    type: set
    doc: The resources that are linked to it.
  created_at: When it was created.
  updated_at: When it last changed.
plan:
  when: "!name && !is_default && !id"
  fail: give a name, an id or is_default = true
read:
  call: ListResourceGroups
  with:
    AccountID: "{account_id}"
    Name: "{name}"
    Default: "{is_default}"
  from: Resources
  where:
    ID: "{id}"
