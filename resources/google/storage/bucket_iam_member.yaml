# yaml-language-server: $schema=../../spec.schema.json
resource: google_storage_bucket_iam_member
doc: Grants one role on a bucket to one member, and leaves the rest of its policy alone.
use: iam_member
id: b/${basename(bucket)}/${role}/${principal}${optional("/${condition.title}/")}${optional(condition.description)}${optional("/${condition.expression}")}
import:
  - b/${basename(bucket)} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
  - ${bucket} ${path(role)} ${path(member)}${optional(" ${path(condition.title)}")}
fields:
  bucket:
    is: local
    same: last_segment
    doc: Name of the bucket. A condition needs it to have uniform bucket-level access.
lock: policy of bucket ${basename(bucket)}
parents:
  - of: google_storage_bucket.name
    equals: ${basename(bucket)}
create:
  call: Buckets.SetIamPolicy
  with: &parent
    bucket: ${basename(bucket)}
  edit: &get
    call: Buckets.GetIamPolicy
    with:
      bucket: ${basename(bucket)}
      OptionsRequestedPolicyVersion: 3
  before: google.AddMember
  after: google.ConfirmMember
  idempotent: true
  rules:
    - status: 404
      within: 30s
      because: A new bucket is not visible everywhere at once. If it lasts, check its name.
read:
  <<: *get
  shared: ${basename(bucket)}
  after: google.FindMember
delete:
  call: Buckets.SetIamPolicy
  with: *parent
  edit: *get
  before: google.RemoveMember
