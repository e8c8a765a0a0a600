resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_versioning" "this" {
  bucket = aws_s3_bucket.files.id
  region = var.aws_region

  versioning_configuration {
    status     = "Suspended"
    mfa_delete = "Disabled"
  }
}
