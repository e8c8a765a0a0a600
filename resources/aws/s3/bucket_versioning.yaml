# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_versioning
doc: Whether a bucket keeps the old versions of its objects. Destroy suspends versioning, and deletes no version.
sdk: aws/s3
use: [region, owner]
id: "{bucket}[,{expected_bucket_owner}]"
identity:
  version: 1
  of: [account_id, bucket, region]

fields:
  bucket:
    role: address
    is: [required, replace]
    length: [1, 63]
    doc: Name of the bucket.
  expected_bucket_owner:
    is: [replace, assumed]
    matches: ^\d{12}$
    deprecated: Leave it out. The official provider is removing it.
    doc: Account that must own the bucket.
  mfa:
    send_when: mfa
    is: unread
    doc: The serial number of an MFA device, a space and its current code. Needed wherever `mfa_delete` is or was on.
  versioning_configuration:
    api: [VersioningConfiguration, .]
    is: required
    doc: The settings.
    fields:
      status:
        is: required
        absent: Disabled
        one_of: [Enabled, Suspended, Disabled]
        doc: "`Enabled`, `Suspended`, or `Disabled` for a bucket that has never had versioning."
      mfa_delete:
        send_when: mfa_delete|configured
        is: computed
        absent: Disabled
        one_of: [Enabled, Disabled]
        doc: "`Enabled` asks for an MFA code before a version is deleted or versioning changes."

notes:
  status: The status that the bucket had before, if it has ever had versioning.

plan:
  when: >-
    versioning_configuration.status == Disabled && versioning_configuration.status|old != Disabled &&
    id|old && !bucket|changed && !region|changed
  fail: &noWayBack 'versioning cannot return to "Disabled" once it has been on: set status to "Suspended"'

# Disabled is the status that S3 leaves empty. It can be checked, but not sent.
parents:
  type: aws_s3_bucket
  attribute: bucket
  equals: "{bucket}"

create:
  - call: GetBucketVersioning
    when: versioning_configuration.status == Disabled
    ignore:
      - code: NoSuchBucket # a new one, which the read that follows waits for
    then:
      when: status
      fail: *noWayBack
  - call: PutBucketVersioning
    creates: true
    when: versioning_configuration.status != Disabled
    lost: resend
    wait: settled
    rules:
      - code: NoSuchBucket
        within: 2m
        because: A new bucket is not visible everywhere at once.
read: GetBucketVersioning
update:
  call: PutBucketVersioning
  when: versioning_configuration.status != Disabled
  wait: settled
keep: versioning_configuration.status != Enabled
delete:
  call: PutBucketVersioning
  with:
    MFA: "{mfa}"
    VersioningConfiguration.Status: Suspended
  ignore:
    - code: InvalidBucketState
      message: Object Lock

rules:
  - code: OperationAborted
    within: 2m
    because: S3 makes one change to a bucket at a time.
