# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_cors_configuration
doc: Lets pages from other origins use a bucket. Create refuses to overwrite the rules that a bucket has.
use: s3_owned_setting
fields:
  cors_rule:
    doc: Origins, and what their pages may do.
    fields:
      id:
        valid: length(0, 255)
        doc: Name of the rule.
      max_age_seconds:
        is: always # as officially, so that a switch changes no browser's caching
        doc: How long a browser may remember the answer. Defaults to 0.
create:
  call: PutBucketCors
  into: CORSConfiguration
  is: upsert
  idempotent: true
read: GetBucketCors
delete:
  call: DeleteBucketCors
  wait: gone
not_found:
  code: NoSuchCORSConfiguration
