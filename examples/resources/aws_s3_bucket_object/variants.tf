resource "aws_s3_bucket_object" "without_default_tags" {
  override_provider {
    default_tags {
      tags = {}
    }
  }
}
