resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_notification" "this" {
  bucket      = aws_s3_bucket.files.id
  eventbridge = true
}
