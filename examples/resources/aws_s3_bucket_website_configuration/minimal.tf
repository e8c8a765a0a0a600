resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_website_configuration" "this" {
  bucket = aws_s3_bucket.files.id

  index_document {
    suffix = "index.html"
  }
}
