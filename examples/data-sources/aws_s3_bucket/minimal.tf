resource "aws_s3_bucket" "files" {
  bucket = var.name
}

data "aws_s3_bucket" "this" {
  bucket = aws_s3_bucket.files.id
}
