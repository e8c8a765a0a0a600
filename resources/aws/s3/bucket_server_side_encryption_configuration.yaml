# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_bucket_server_side_encryption_configuration
doc: How a bucket encrypts new objects. Destroy goes back to S3's own keys.
use: s3_owned_setting
fields:
  rule:
    doc: The settings. One that is removed from here keeps its value until another in the block changes.
    fields:
      apply_server_side_encryption_by_default:
        doc: The encryption of an upload that asks for none.
        fields:
          sse_algorithm: "`AES256`, `aws:kms` or `aws:kms:dsse`."
          kms_master_key_id: Id, ARN or alias of the KMS key. Defaults to AWS's `aws/s3`.
      bucket_key_enabled: Whether KMS encryption goes through a key of the bucket's, which takes fewer KMS calls.
      blocked_encryption_types:
        api: BlockedEncryptionTypes.EncryptionType
        doc: "`SSE-C` refuses uploads that bring their own key, and `NONE` allows them."
create:
  call: PutBucketEncryption
  into: ServerSideEncryptionConfiguration
  idempotent: true
  wait: settled
read: GetBucketEncryption
delete: DeleteBucketEncryption
not_found:
  code: ServerSideEncryptionConfigurationNotFoundError
