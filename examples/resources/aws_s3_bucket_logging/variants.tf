resource "aws_s3_bucket_logging" "flat" {
  target_object_key_format {
    simple_prefix {}
  }
}
