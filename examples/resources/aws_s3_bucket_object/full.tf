resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_object" "this" {
  bucket      = aws_s3_bucket.files.id
  key         = "releases/current"
  region      = var.aws_region
  content     = "Release one"
  source_hash = "one"

  acl                    = "private"
  cache_control          = "max-age=60"
  content_disposition    = "inline"
  content_encoding       = "identity"
  content_language       = "en"
  content_type           = "text/plain"
  website_redirect       = "/releases/one"
  storage_class          = "STANDARD_IA"
  server_side_encryption = "AES256"
  force_destroy          = true

  metadata = {
    build = "41"
  }

  tags = {
    team = "payments + billing"
  }
}
