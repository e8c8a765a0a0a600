# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_lifecycle_configuration
doc: When a bucket moves its objects to cheaper storage, or deletes them. Create refuses to overwrite the rules that a bucket has.
use: s3_owned_setting
timeouts: {create: 3m, update: 3m}
fields:
  transition_default_minimum_object_size:
    on_remove: reset("all_storage_classes_128K")
    encode: 'endswith(bucket, "--x-s3") ? null : self' # directory buckets have no transitions
    decode: coalesce(self, transition_default_minimum_object_size)
    doc: "`all_storage_classes_128K`, the default, moves no object under 128 KB. `varies_by_storage_class` moves those to Glacier's classes."
  rule:
    doc: Some objects, and what becomes of them.
    fields:
      id:
        valid: length(1, 255)
        doc: Name of the rule.
      status:
        valid: one_of("Enabled", "Disabled")
        doc: "`Enabled` or `Disabled`."
      # Computed, as officially, these would keep their old values when they are removed.
      prefix: {is: [optional, omit_empty, unread]} # readRulePrefixes reads it
      filter:
        doc: Which objects, by one of its arguments or by several under `and`. Without it, all.
        fields:
          prefix: &optional {is: [optional, omit_empty]}
          object_size_greater_than: {is: optional}
          object_size_less_than: *optional
          and:
            fields:
              prefix: *optional
              object_size_greater_than: *optional
              object_size_less_than: *optional
      expiration:
        doc: When to delete the current version.
        fields:
          date: {same: time}
          days: *optional
          expired_object_delete_marker: *optional
      transition:
        doc: When to move the current version, and where to.
        fields:
          date: {same: time}
          days: *optional
      noncurrent_version_transition:
        doc: The same for older versions.
        fields:
          noncurrent_days: {is: always}
          newer_noncurrent_versions: {is: omit_empty}
      noncurrent_version_expiration:
        doc: When to delete older versions.
        fields:
          newer_noncurrent_versions: {is: omit_empty}
      abort_incomplete_multipart_upload: When to delete the parts of an unfinished upload.
plan:
  when: '!configured(transition_default_minimum_object_size) && !endswith(old(bucket), "--x-s3")'
  set:
    transition_default_minimum_object_size: all_storage_classes_128K
create:
  call: PutBucketLifecycleConfiguration
  into: LifecycleConfiguration
  is: upsert
  idempotent: true
  before: completeLifecycleRules
  # The official provider reads on for 50 seconds. Nothing can depend on that: S3 applies the rules once a day.
  wait: settled
read:
  call: GetBucketLifecycleConfiguration
  via: getLifecycleRules
  after: readRulePrefixes
delete:
  call: DeleteBucketLifecycle
  wait: gone
not_found:
  code: NoSuchLifecycleConfiguration
