resource: google_storage_bucket
doc: A Cloud Storage bucket.
sdk: google/storage/v1
use: [project, labels, deletion_policy]
schema_version: 4
id: "{name}"
import: ["{project}/{name}", "{name}"]
timeouts:
  create: 10m
  read: 4m
  update: 4m
fields:
  name:
    is: [required, replace]
    doc: Name of the bucket, unique across all of Cloud Storage.
  location:
    is: [required, replace]
    same: any_case
    doc: The region, dual-region or multi-region that holds the data.
  storage_class:
    default: STANDARD
    doc: Class of new objects that name none.
  uniform_bucket_level_access:
    api: IamConfiguration.UniformBucketLevelAccess.Enabled
    is: computed
    doc: Whether IAM alone grants access, with no object ACLs.
  versioning:
    is: computed
    doc: What happens to overwritten and deleted objects.
    fields:
      enabled:
        is: required
        doc: Whether they are kept as older generations.
  force_destroy:
    type: bool
    is: local
    default: false
    doc: Lets a destroy delete every object in the bucket, older generations included.
outputs:
  project_number: Number of the bucket's project.
  self_link: The bucket's URL in the JSON API.
  time_created: When it was created.
  updated: When its settings last changed.
  url:
    value: gs://{name}
    doc: Its `gs://` URL.
create:
  call: Buckets.Insert
  with:
    projectid: "{project}"
read:
  call: Buckets.Get
  with:
    bucket: "{name}"
  after: findProject
update:
  call: Buckets.Patch
  with:
    bucket: "{name}"
  send: changed
delete:
  - hook: emptyBucket
    when: force_destroy
  - call: Buckets.Delete
    with:
      bucket: "{name}"
    rules:
      - status: 409
        message: not empty
        action: fail
        because: To delete the objects with the bucket, first apply force_destroy = true.
