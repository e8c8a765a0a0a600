# yaml-language-server: $schema=../../spec.schema.json
# A setting of a bucket, which one call replaces as a whole.
sdk: aws/s3
use: [region, owner]
id: ${bucket}
fields:
  bucket:
    role: address
    doc: Name of the bucket.
parents: aws_s3_bucket.bucket
lock: s3 bucket ${bucket}
rules:
  - code: OperationAborted
    within: 5m
    because: S3 makes one change to a bucket at a time.
    sample:
      resource: aws_s3_bucket_versioning
  - code: NoSuchBucket
    calls: [PutBucketVersioning, PutBucketAcl, PutBucketCors, PutBucketEncryption, PutBucketLifecycleConfiguration, PutBucketLogging,
      PutBucketNotificationConfiguration, PutBucketOwnershipControls, PutBucketPolicy, PutBucketWebsite, PutPublicAccessBlock]
    when: "!old(id)" # some of these calls also delete
    within: 2m
    because: A new bucket is not visible everywhere at once.
    sample:
      resource: aws_s3_bucket_versioning
