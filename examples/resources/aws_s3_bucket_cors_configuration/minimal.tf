resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_cors_configuration" "this" {
  bucket = aws_s3_bucket.files.id

  cors_rule {
    allowed_methods = ["GET"]
    allowed_origins = ["*"]
  }
}
