resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_object" "settings" {
  bucket       = aws_s3_bucket.files.id
  key          = "settings.json"
  content      = jsonencode({ debug = true })
  content_type = "application/json"
  metadata     = { origin = "build" }
  tags         = { team = "payments" }
}

data "aws_s3_object" "this" {
  bucket = aws_s3_object.settings.bucket
  key    = aws_s3_object.settings.key
}
