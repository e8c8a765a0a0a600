resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_ownership_controls" "files" {
  bucket = aws_s3_bucket.files.id

  rule {
    object_ownership = "BucketOwnerPreferred"
  }
}

resource "aws_s3_bucket_acl" "this" {
  bucket = aws_s3_bucket_ownership_controls.files.bucket
  acl    = "private"
}
