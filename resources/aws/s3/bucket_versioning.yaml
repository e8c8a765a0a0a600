# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_versioning
doc: Whether a bucket keeps the old versions of its objects. Destroy suspends versioning, and deletes no version.
use: s3_owned_setting

fields:
  mfa:
    is: [unread, omit_empty]
    doc: The serial number of an MFA device, a space and its current code. Needed wherever `mfa_delete` is or was on.
  versioning_configuration:
    api: [VersioningConfiguration, .]
    doc: The settings.
    fields:
      status:
        valid: one_of("Enabled", "Suspended", "Disabled")
        decode: coalesce(self, "Disabled")
        doc: "`Enabled`, `Suspended`, or `Disabled` for a bucket that has never had versioning."
      mfa_delete:
        encode: "configured(self) ? self : null"
        valid: one_of("Enabled", "Disabled")
        decode: coalesce(self, "Disabled")
        doc: "`Enabled` asks for an MFA code before a version is deleted or versioning changes."

locals:
  status: The status that the bucket had before, if it has ever had versioning.

plan:
  when: versioning_configuration.status == "Disabled" && old(versioning_configuration.status) != "Disabled" && old(id) && !changed(bucket) && !changed(region)
  fail: &noWayBack 'versioning cannot return to "Disabled" once it has been on: set status to "Suspended"'

# Disabled is the status that S3 leaves empty. It can be checked, but not sent.
create:
  - call: GetBucketVersioning
    when: versioning_configuration.status == "Disabled"
    ignore:
      - code: NoSuchBucket # a new one, which the read that follows waits for
  - when: status
    fail: *noWayBack
  - call: PutBucketVersioning
    is: creating
    when: versioning_configuration.status != "Disabled"
    idempotent: true
    wait: settled
read: GetBucketVersioning
update:
  call: PutBucketVersioning
  when: versioning_configuration.status != "Disabled"
  wait: settled
keep: versioning_configuration.status != "Enabled"
delete:
  call: PutBucketVersioning
  with:
    MFA: ${mfa}
    VersioningConfiguration.Status: Suspended
  ignore:
    - code: InvalidBucketState
      message: Object Lock
