resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_object" "this" {
  bucket      = aws_s3_bucket.files.id
  key         = "releases/current"
  region      = var.aws_region
  content     = "Release two"
  source_hash = "two"

  acl                    = "bucket-owner-full-control"
  cache_control          = "max-age=300"
  content_disposition    = "attachment"
  content_encoding       = "identity"
  content_language       = "fr"
  content_type           = "text/markdown"
  website_redirect       = "/releases/two"
  storage_class          = "STANDARD"
  server_side_encryption = "AES256"
  force_destroy          = true

  metadata = {
    build = "42"
  }

  tags = {
    owner = "ops"
  }
}
