resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_ownership_controls" "this" {
  bucket = aws_s3_bucket.files.id
  region = var.aws_region

  rule {
    object_ownership = "BucketOwnerPreferred"
  }
}
