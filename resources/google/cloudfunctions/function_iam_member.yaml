# yaml-language-server: $schema=../../spec.schema.json
resource: google_cloudfunctions_function_iam_member
doc: Grants one role on a first-generation function to one member, and leaves the rest of its policy alone.
sdk: google/cloudfunctions/v1
use: iam_member
id: "projects/{project}/locations/{region}/functions/{cloud_function|last}/{role}/{principal}[/{condition.title}/][{condition.description}][/{condition.expression}]"
import:
  - "projects/{project}/locations/{region}/functions/{cloud_function|last} {role...} {member...}[ {condition.title...}]"
  - "{project}/{region}/{cloud_function} {role...} {member...}[ {condition.title...}]"
  - "{region}/{cloud_function} {role...} {member...}[ {condition.title...}]"
  - "{cloud_function} {role...} {member...}[ {condition.title...}]"
fields:
  cloud_function:
    is: [required, replace, local]
    same: last_segment
    forms:
      - projects/{project}/locations/{region}/functions/{_}
      - "{project}/{region}/{_}"
      - "{region}/{_}"
    doc: The function's name or id.
  project:
    is: [replace, local]
    inherit: project
    doc: The function's project. Defaults to the one in its id, or else the provider's.
  region:
    is: [replace, local]
    inherit: region
    doc: The function's region. Defaults to the one in its id, or else the provider's.
lock: policy of projects/{project}/locations/{region}/functions/{cloud_function|last}
parents:
  - type: google_cloudfunctions_function
    attribute: id
    equals: projects/{project}/locations/{region}/functions/{cloud_function|last}
create:
  call: Projects.Locations.Functions.SetIamPolicy
  with: &parent
    resource: projects/{project}/locations/{region}/functions/{cloud_function|last}
  into: Policy
  edit: &get
    call: Projects.Locations.Functions.GetIamPolicy
    with:
      resource: projects/{project}/locations/{region}/functions/{cloud_function|last}
      OptionsRequestedPolicyVersion: 3
  before: google.AddMember
  after: google.ConfirmMember
  lost: resend
  rules:
    - status: 404
      within: 30s
      because: A new function is not visible everywhere at once. If it lasts, check its name.
read:
  <<: *get
  shared: projects/{project}/locations/{region}/functions/{cloud_function|last}
  after: google.FindMember
delete:
  call: Projects.Locations.Functions.SetIamPolicy
  with: *parent
  into: Policy
  edit: *get
  before: google.RemoveMember
