# yaml-language-server: $schema=../../spec.schema.json
resource: google_cloudfunctions_function_iam_member
doc: Grants one role on a first-generation function to one member, and leaves the rest of its policy alone.
use: iam_member
id: projects/${project}/locations/${region}/functions/${basename(cloud_function)}/${role}/${principal}${optional("/${condition.title}/")}${optional(condition.description)}${optional("/${condition.expression}")}
import:
  - projects/${project}/locations/${region}/functions/${basename(cloud_function)} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
  - ${project}/${region}/${cloud_function} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
  - ${region}/${cloud_function} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
  - ${cloud_function} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
fields:
  cloud_function:
    is: local
    same: last_segment
    forms:
      - projects/${project}/locations/${region}/functions/${_}
      - ${project}/${region}/${_}
      - ${region}/${_}
    doc: The function's name or id.
  project:
    is: local
    default: ${provider.project}
    doc: The function's project. Defaults to the one in its id, or else the provider's.
  region:
    is: local
    default: ${provider.region}
    doc: The function's region. Defaults to the one in its id, or else the provider's.
lock: policy of projects/${project}/locations/${region}/functions/${basename(cloud_function)}
parents:
  - of: google_cloudfunctions_function.id
    equals: projects/${project}/locations/${region}/functions/${basename(cloud_function)}
create:
  call: Projects.Locations.Functions.SetIamPolicy
  with: &parent
    resource: projects/${project}/locations/${region}/functions/${basename(cloud_function)}
  edit: &get
    call: Projects.Locations.Functions.GetIamPolicy
    with:
      resource: projects/${project}/locations/${region}/functions/${basename(cloud_function)}
      OptionsRequestedPolicyVersion: 3
  before: google.AddMember
  after: google.ConfirmMember
  idempotent: true
  rules:
    - status: 404
      within: 30s
      because: A new function is not visible everywhere at once. If it lasts, check its name.
read:
  <<: *get
  shared: projects/${project}/locations/${region}/functions/${basename(cloud_function)}
  after: google.FindMember
delete:
  call: Projects.Locations.Functions.SetIamPolicy
  with: *parent
  edit: *get
  before: google.RemoveMember
