# yaml-language-server: $schema=../../spec.schema.json
resource: google_project_iam_member
doc: Grants one role on a project to one member, and leaves the rest of its policy alone.
sdk: google/cloudresourcemanager/v1
use: iam_member
id: "{project}/{role}/{principal}[/{condition.title}/][{condition.description}][/{condition.expression}]"
import:
  - "{project} {role...} {member...}[ {condition.title...}]"
  - "projects/{project} {role...} {member...}[ {condition.title...}]"
fields:
  project:
    role: project
    is: [required, replace, local]
    same: last_segment
    doc: Id of the project.
lock: policy of project {project|last}
create:
  call: Projects.SetIamPolicy
  with: &parent
    resource: "{project|last}"
  into: Policy
  edit: &get
    call: Projects.GetIamPolicy
    with:
      resource: "{project|last}"
      Options.RequestedPolicyVersion: 3
  before: google.AddMember
  after: google.ConfirmMember
  lost: resend
read:
  <<: *get
  shared: "{project|last}"
  after: google.FindMember
delete:
  call: Projects.SetIamPolicy
  with: *parent
  into: Policy
  edit: *get
  before: google.RemoveMember
