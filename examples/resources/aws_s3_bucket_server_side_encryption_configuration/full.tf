resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_kms_key" "data" {
  description             = var.name
  deletion_window_in_days = 7
}

resource "aws_s3_bucket_server_side_encryption_configuration" "this" {
  bucket = aws_s3_bucket.files.id
  region = var.aws_region

  rule {
    bucket_key_enabled       = true
    blocked_encryption_types = ["SSE-C"]

    apply_server_side_encryption_by_default {
      sse_algorithm     = "aws:kms"
      kms_master_key_id = aws_kms_key.data.arn
    }
  }
}
