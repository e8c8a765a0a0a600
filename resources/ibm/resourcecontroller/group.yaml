# yaml-language-server: $schema=../../spec.schema.json
data_source: ibm_resource_group
doc: Finds a resource group. Give one of `name`, `is_default` and `id`.
sdk: ibm/resourcemanagerv2
fields:
  name:
    is: computed
    conflicts_with: [is_default, id]
    doc: Name of the group.
  is_default:
    is: computed
    api: Default
    conflicts_with: [name, id]
    doc: True to find the account's default group.
  id:
    is: computed
    api: ID
    conflicts_with: [name, is_default]
    doc: Id of the group.
outputs:
  crn: CRN of the group.
  state: The state, such as `ACTIVE`.
  account_id:
    default: ${provider.account_id}
    doc: The account that owns it.
  quota_id: Id of its quota.
  quota_url: API address of its quota.
  teams_url: API address of its teams.
  payment_methods_url: API address of its payment methods.
  resource_linkages:
    type: set(string)
    doc: The resources that are linked to it.
  created_at: When it was created.
  updated_at: When it last changed.
plan:
  when: "!name && !is_default && !id"
  fail: give a name, an id or is_default = true
read:
  call: ListResourceGroups
  with:
    AccountID: ${account_id}
    Name: ${name}
    Default: ${is_default}
  from: Resources
  where: "!id || item.ID == id"
