# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_policy
doc: Who may use a bucket and its objects. A bucket has one policy, and create refuses to overwrite it.
use: s3_setting
fields:
  policy:
    as: aws.Policy
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    doc: The policy, as JSON.
create:
  call: PutBucketPolicy
  is: upsert
  idempotent: true
read:
  call: GetBucketPolicy
  # The reply's body is the policy itself, and S3 stores none without a statement.
  fail: '${reply.Policy == "{}" ? "the reply holds no policy" : ""}'
delete:
  call: DeleteBucketPolicy
  wait: gone
not_found:
  code: NoSuchBucketPolicy
rules:
  # The official provider retries every MalformedPolicy. The others are mistakes in the document.
  - code: MalformedPolicy
    message: Invalid principal
    within: 2m
    because: A new role, user or CloudFront identity takes a while to reach S3.
  - code: AccessDenied
    message: BlockPublicPolicy
    within: 1m
    because: The same apply may be lifting block_public_policy. If it lasts, check that setting on the bucket and on the account.
