resource "aws_s3_bucket" "this" {
  bucket = var.name
}

resource "aws_s3_object" "this" {
  bucket = aws_s3_bucket.this.id
  key    = "large.zip"
  source = "large.zip"
}
