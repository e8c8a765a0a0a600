resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_object" "this" {
  bucket = aws_s3_bucket.files.id
  key    = "releases/current"
  source = "${path.module}/code.zip"
}
