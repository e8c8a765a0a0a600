resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_website_configuration" "files" {
  bucket = aws_s3_bucket.files.id

  index_document {
    suffix = "index.html"
  }
}

data "aws_s3_bucket" "this" {
  bucket = aws_s3_bucket_website_configuration.files.bucket
  region = var.aws_region
}
