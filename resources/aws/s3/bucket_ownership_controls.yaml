# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_ownership_controls
doc: Who owns the objects in a bucket, and so whether access control lists count.
use: s3_setting
fields:
  rule:
    doc: The setting.
    fields:
      object_ownership:
        valid: one_of("BucketOwnerEnforced", "BucketOwnerPreferred", "ObjectWriter")
        doc: "`BucketOwnerEnforced`, which a new bucket has, turns access control lists off. `BucketOwnerPreferred` and `ObjectWriter` allow them."
create:
  call: PutBucketOwnershipControls
  into: OwnershipControls
  idempotent: true
  wait: settled
read: GetBucketOwnershipControls
delete:
  call: DeleteBucketOwnershipControls
  wait: gone
not_found:
  code: OwnershipControlsNotFoundError
