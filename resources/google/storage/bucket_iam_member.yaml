# yaml-language-server: $schema=../../spec.schema.json
resource: google_storage_bucket_iam_member
doc: Grants one role on a bucket to one member, and leaves the rest of its policy alone.
sdk: google/storage/v1
use: iam_member
id: "b/{bucket|last}/{role}/{principal}[/{condition.title}/][{condition.description}][/{condition.expression}]"
import:
  - "b/{bucket|last} {role...} {member...}[ {condition.title...}]"
  - "{bucket} {role...} {member...}[ {condition.title...}]"
timeouts:
  create: 20m
fields:
  bucket:
    is: [required, replace, local]
    same: last_segment
    doc: Name of the bucket. A condition needs it to have uniform bucket-level access.
lock: policy of bucket {bucket|last}
parents:
  - type: google_storage_bucket
    attribute: name
    equals: "{bucket|last}"
create:
  call: Buckets.SetIamPolicy
  with: &parent
    bucket: "{bucket|last}"
  edit: &get
    call: Buckets.GetIamPolicy
    with:
      bucket: "{bucket|last}"
      OptionsRequestedPolicyVersion: 3
  before: google.AddMember
  after: google.ConfirmMember
  lost: resend
  rules:
    - status: 404
      within: 30s
      because: A new bucket is not visible everywhere at once. If it lasts, check its name.
read:
  <<: *get
  shared: "{bucket|last}"
  after: google.FindMember
delete:
  call: Buckets.SetIamPolicy
  with: *parent
  edit: *get
  before: google.RemoveMember
