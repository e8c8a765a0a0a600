# yaml-language-server: $schema=../../spec.schema.json
resource: google_project_iam_member
doc: Grants one role on a project to one member, and leaves the rest of its policy alone.
use: iam_member
id: ${project}/${role}/${principal}${optional("/${condition.title}/")}${optional(condition.description)}${optional("/${condition.expression}")}
import:
  - ${project} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
  - projects/${project} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
fields:
  project:
    is: local
    role: project
    same: last_segment
    doc: Id of the project.
lock: policy of project ${basename(project)}
create:
  call: Projects.SetIamPolicy
  with: &parent
    resource: ${basename(project)}
  edit: &get
    call: Projects.GetIamPolicy
    with:
      resource: ${basename(project)}
      Options.RequestedPolicyVersion: 3
  before: google.AddMember
  after: google.ConfirmMember
  idempotent: true
read:
  <<: *get
  shared: ${basename(project)}
  after: google.FindMember
delete:
  call: Projects.SetIamPolicy
  with: *parent
  edit: *get
  before: google.RemoveMember
