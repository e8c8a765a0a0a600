# yaml-language-server: $schema=../../spec.schema.json
resource: ibm_resource_instance
doc: An instance of a service from the IBM Cloud catalog, such as Secrets Manager.
sdk: ibm/resourcecontrollerv2
import: ${path(id)}
timeouts: {create: 20m, update: 10m, delete: 10m}
force_new: [service, location, resource_group_id]
fields:
  name:
    is: required
    valid: length(1, 180)
    doc: Name of the instance. It need not be unique.
  service:
    is: [required, local]
    doc: The service's name in the catalog, such as `secrets-manager`.
  plan:
    is: [required, local]
    doc: The plan's name in the catalog, such as `standard`.
  location:
    is: [required, local]
    doc: A region, or `global`.
  resource_group_id:
    is: computed
    api: [ResourceGroupID, ResourceGroup]
    doc: Id of its resource group. Defaults to the account's default group.
  parameters:
    is: local
    type: map(string)
    conflicts_with: parameters_json
    doc: Settings of the service. `true` and `false` are sent as booleans, and `[a,b]` as a list. They are not read back.
  parameters_json:
    is: local
    same: json
    conflicts_with: parameters
    valid: validParameters
    doc: Settings of the service as a JSON object. They are not read back.
  service_endpoints:
    is: [computed, local]
    valid: one_of("public", "private", "public-and-private")
    doc: "`public`, `private` or `public-and-private`. Without it, a Secrets Manager instance has only a private endpoint."
  tags:
    is: [computed, local]
    on_remove: clear
    type: set(string)
    valid: length(0, 1000) && matches("^[A-Za-z0-9 :_.-]{1,128}$")
    doc: Tags, in which letter case makes no difference. Those in the variable `IC_ENV_TAGS` are added.
outputs:
  id: CRN of the instance.
  crn: CRN of the instance.
  guid: GUID of the instance, which policies and Secrets Manager resources take.
  state: The state, such as `active`.
  status:
    api: State
    doc: The same as `state`.
  resource_status:
    api: State
    doc: The same as `state`.
  resource_name:
    api: Name
    doc: The same as `name`.
  resource_crn:
    api: CRN
    doc: The same as `crn`.
  account_id: The account that owns it.
  resource_group_crn: CRN of its resource group.
  resource_group_name:
    api: ResourceGroupCRN
    doc: The group's CRN, as in the official provider. The data source gives the group's name.
  resource_id: The service's id in the catalog.
  resource_plan_id: The plan's id in the catalog.
  target_crn: CRN of the catalog's deployment.
  type: The kind of resource, such as `service_instance`.
  sub_type: A finer kind, where the service has one.
  dashboard_url: Address of the service's own console.
  resource_controller_url:
    value: https://cloud.ibm.com/services/
    doc: Where IBM Cloud's console shows services.
  resource_keys_url: API path of its keys.
  allow_cleanup: Whether IBM may remove it when it cleans up a region.
  locked: Whether it is locked against changes.
  onetime_credentials: Whether its new credentials can be read only once.
  extensions:
    is: local
    type: map(string)
    doc: What the service adds, such as endpoints, with nested keys joined by dots.
  last_operation:
    is: local
    type: map(string)
    doc: The latest operation, with its `type`, `state` and `description`.
  plan_history:
    doc: The plans that it has had.
    outputs:
      resource_plan_id: The plan's id in the catalog.
      start_date: When the plan began.
  created_at: When it was created.
  created_by: IAM id of its creator.
  update_at:
    api: UpdatedAt
    doc: When it last changed.
  update_by:
    api: UpdatedBy
    doc: Who last changed it.
  deleted_at: When it was deleted.
  deleted_by: Who deleted it.
  scheduled_reclaim_at: When its data will be erased.
  scheduled_reclaim_by: Who scheduled that.
  restored_at: When it was restored.
  restored_by: Who restored it.
states:
  - at: LastOperation.State
    done: [succeeded, ""]
    failed: failed
    code: LastOperation.ReasonCode
    reason: LastOperation.Description
  - at: State
    done: active
    failed: failed
    gone: [removed, pending_reclamation]
created_at: created_at
plan: planTags
create:
  - hook: prepareInstance
  - call: CreateResourceInstance
    is: creating
    before: completeCreate
    find:
      hook: findInstance
      call: ListResourceInstances
    rules:
      - status: 503
        message: "(?i)quota"
        action: fail
        because: The resource controller reports an exhausted quota as a server error.
        sample: The quota of instances is exceeded.
read:
  - call: GetResourceInstance
    after: readInstance
  - &names
    hook: readCatalogNames
    call: GetCatalogEntry
    sdk: ibm/globalcatalogv1
  - &tags
    hook: readTags
    call: ListTags
    sdk: ibm/globaltaggingv1
update:
  - call: UpdateResourceInstance
    is: partial
    fields: [name, plan, parameters, parameters_json, service_endpoints]
    before: completeUpdate
    wait: ready
  - hook: writeTags
    call: AttachTag
    sdk: ibm/globaltaggingv1
    fields: tags
delete:
  hook: deleteInstance
  call: DeleteResourceInstance
data:
  doc: Finds a service instance by name, or by its CRN or GUID.
  omit: [parameters, service_endpoints]
  fields:
    identifier:
      is: local
      conflicts_with: [name, service, location, resource_group_id]
      doc: CRN or GUID of the instance, in place of `name`.
    name: {is: computed}
    service: {is: computed}
    location: {is: computed}
    resource_group_id: {is: computed}
  plan:
    when: "!name && !identifier"
    fail: give a name or an identifier
  read:
    - hook: identifyInstance
      call: ListResourceInstances
    - call: GetResourceInstance
      after: describeInstance
    - when: state == "removed" || state == "pending_reclamation"
      fail: the instance has been deleted
    - *names
    - *tags
