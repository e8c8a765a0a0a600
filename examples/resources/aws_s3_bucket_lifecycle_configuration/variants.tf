resource "aws_s3_bucket_lifecycle_configuration" "by_tag" {
  rule {
    id     = "archive"
    status = "Enabled"

    filter {
      tag {
        key   = "stage"
        value = "done"
      }
    }

    transition {
      date          = "2040-01-01T00:00:00Z"
      storage_class = "GLACIER"
    }
  }
}
