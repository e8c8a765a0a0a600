resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_cors_configuration" "this" {
  bucket = aws_s3_bucket.files.id
  region = var.aws_region

  cors_rule {
    id              = "uploads"
    allowed_methods = ["PUT"]
    allowed_origins = ["https://shop.example.com"]
    allowed_headers = ["*"]
    expose_headers  = ["ETag"]
    max_age_seconds = 600
  }
}
