# yaml-language-server: $schema=../../spec.schema.json
# A setting of a bucket whose id may name the bucket's owner.
use: s3_setting
id: ${bucket}${optional(",${expected_bucket_owner}")}
fields:
  bucket:
    valid: length(1, 63)
  expected_bucket_owner:
    is: assumed
    valid: matches("^\\d{12}$")
    doc: Account that must own the bucket.
