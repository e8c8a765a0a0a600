# yaml-language-server: $schema=../../spec.schema.json
data_source: ibm_cis
doc: Finds an Internet Services instance by name.
sdk: ibm/resourcecontrollerv2
fields:
  name:
    is: required
    doc: Name of the instance.
  resource_group_id:
    is: computed
    doc: Id of its resource group. Defaults to the account's default group.
outputs:
  id: CRN of the instance.
  guid: GUID of the instance, which policies take.
  resource_crn:
    api: CRN
    doc: The same as `id`.
  resource_name:
    api: Name
    doc: The same as `name`.
  status:
    api: State
    doc: The state, such as `active`.
  resource_status:
    api: State
    doc: The same as `status`.
  location:
    api: RegionID
    doc: Where it runs, which is `global`.
  service:
    is: local
    doc: The service's name in the catalog.
  plan:
    is: local
    doc: The plan's name in the catalog.
  resource_group_name:
    is: local
    doc: Name of its resource group.
  resource_controller_url:
    is: local
    doc: Address of its page in IBM Cloud's console.
locals:
  resource_id: The service's id in the catalog.
  resource_plan_id: The plan's id in the catalog.
read:
  - hook: identifyCIS
    call: ListResourceInstances
  - call: GetResourceInstance
    after: describeCIS
  - hook: readCatalogNames
    call: GetCatalogEntry
    sdk: ibm/globalcatalogv1
