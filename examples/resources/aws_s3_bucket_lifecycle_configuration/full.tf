resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_lifecycle_configuration" "this" {
  bucket                                 = aws_s3_bucket.files.id
  region                                 = var.aws_region
  transition_default_minimum_object_size = "varies_by_storage_class"

  rule {
    id     = "logs"
    status = "Enabled"

    filter {
      prefix = "logs/"
    }

    transition {
      days          = 30
      storage_class = "STANDARD_IA"
    }

    expiration {
      days = 365
    }

    noncurrent_version_transition {
      noncurrent_days           = 0
      newer_noncurrent_versions = 2
      storage_class             = "GLACIER"
    }

    noncurrent_version_expiration {
      noncurrent_days           = 120
      newer_noncurrent_versions = 2
    }
  }

  rule {
    id     = "drafts"
    status = "Disabled"

    filter {
      and {
        prefix                   = "drafts/"
        object_size_greater_than = 1024
        object_size_less_than    = 1048576
        tags                     = { stage = "draft" }
      }
    }

    expiration {
      date = "2040-01-01T00:00:00Z"
    }
  }

  rule {
    id     = "tidy"
    status = "Enabled"

    abort_incomplete_multipart_upload {
      days_after_initiation = 7
    }

    expiration {
      expired_object_delete_marker = true
    }
  }
}
