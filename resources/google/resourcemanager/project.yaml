# yaml-language-server: $schema=../../spec.schema.json
resource: google_project
doc: A Google Cloud project. A deleted project can be restored for 30 days, and its id can never be used again.
use: [labels, deletion_policy]
id: projects/${project_id}
import:
  - projects/${project_id}
  - ${project_id}
timeouts: {create: 10m, read: 10m, update: 10m, delete: 10m}
force_new: tags
fields:
  project_id:
    role: own_project
    api: ProjectId
    valid: matches("^([a-z0-9.-]+:)?[a-z][a-z0-9-]{4,28}[a-z0-9]$")
    doc: Its id, unique across Google Cloud.
  name:
    valid: length(4, 30)
    doc: The name that people see.
  org_id:
    is: local
    conflicts_with: folder_id
    doc: Number of the organization that it lies directly in. A change moves the project. With neither `org_id` nor `folder_id`, it stays where it is.
  folder_id:
    is: local
    same: last_segment
    doc: Number of the folder that it lies in. A change moves the project. With neither `org_id` nor `folder_id`, it stays where it is.
  billing_account:
    api: BillingAccountName
    as: last_segment
    same: last_segment
    encode: qualify(self, "billingAccounts/")
    doc: Id of the billing account that pays for it.
  auto_create_network:
    is: local
    default: true
    doc: With `false`, creating the project enables Compute Engine and deletes the `default` network. A later change does nothing to the network.
  tags:
    is: unread
    doc: Resource Manager tags to bind at creation, as `tagKeys/ID = tagValues/ID`.
  deletion_policy:
    default: ${coalesce(provider.deletion_policy, "PREVENT")}
outputs:
  number:
    api: ProjectNumber
    doc: Its number.
plan: keepParent
states:
  at: LifecycleState
  done: ACTIVE
  gone: [DELETE_REQUESTED, DELETE_IN_PROGRESS]
created_at: CreateTime
hold: 15s
create:
  - hook: checkBillingAccount
    when: billing_account
    rules:
      - status: 403
        message: caller does not have permission
        attempts: 3
        because: The account in billing_account does not exist, or is not the caller's to use. The project was not created.
        sample:
          test: TestGoogleProjectIsNotMadeForAWrongBillingAccount
  - call: Projects.Create
    before: describeNewProject
    via: createProject
    rules:
      - status: 403
        message: caller does not have permission
        attempts: 3
        because: The caller may not create projects there.
      - code: ALREADY_EXISTS
        action: fail
        because: All of Google Cloud shares one set of project ids, and a deleted project keeps its id for good. For 30 days, `gcloud projects undelete` restores one.
        sample:
          status: 409
      - message: exceeded your allotted project quota
        action: fail
        because: Deleted projects count towards the quota for 30 days.
        sample:
          status: 429
  - call: Projects.UpdateBillingInfo
    sdk: google/cloudbilling/v1
    with:
      name: projects/${project_id}
    fields: billing_account
    rules:
      - status: 403
        message: caller does not have permission
        within: 2m
        because: A new project's owner is not known everywhere at once.
  - call: Services.Enable
    sdk: google/serviceusage/v1
    when: "!auto_create_network"
    with:
      name: projects/${project_id}/services/compute.googleapis.com
  - hook: deleteDefaultFirewalls
    when: "!auto_create_network"
  - hook: deleteDefaultNetwork
    when: "!auto_create_network"
    ignore:
      - status: 404
read:
  - call: Projects.Get
    with:
      projectId: ${project_id}
    via: getProject
    after: readParent
    rules:
      - status: 403
        message: caller does not have permission
        attempts: 3
        because: The project does not exist, or the caller may not read it.
        sample:
          test: TestGoogleProjectOfAStrangerIsReportedAsTaken
  - call: Projects.GetBillingInfo
    sdk: google/cloudbilling/v1
    with:
      name: projects/${project_id}
    fields: billing_account
    via: getBillingInfo
update:
  - call: Projects.Update
    with:
      projectId: ${project_id}
    fields: [name, effective_labels]
    triggers: [org_id, folder_id]
    before: keepUnchanged
  - call: Projects.UpdateBillingInfo
    sdk: google/cloudbilling/v1
    with:
      name: projects/${project_id}
    fields: billing_account
delete:
  call: Projects.Delete
  with:
    projectId: ${project_id}
  ignore:
    - code: FAILED_PRECONDITION
      message: inactive project|DELETE_REQUESTED
iam:
  argument: project
  name: ${basename(project)}
  id: ${project}
  import:
    - ${project}
    - projects/${project}
  thorough: true
  each:
    fields:
      project:
        role: project
        same: last_segment
        doc: Id of the project.
data:
  doc: Finds a project by its id or number.
  plan: defaultToProvidersProject
  fields:
    project_id:
      role: own_project
      api: ProjectId
      doc: Id or number of the project. Defaults to the provider's.
  outputs:
    tags:
      is: local
      doc: Always empty, since a project does not tell its tags.
    deletion_policy:
      value: PREVENT
      doc: Always `PREVENT`, the resource's default.
