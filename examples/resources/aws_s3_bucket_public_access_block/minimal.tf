resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_public_access_block" "this" {
  bucket            = aws_s3_bucket.files.id
  block_public_acls = true
}
