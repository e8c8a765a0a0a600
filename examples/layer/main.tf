# A layer whose zip lies in a versioned bucket. Edit the code and apply again: version 2 is published,
# and version 1 stays for the functions that still use it. No etag or hash is needed.
#
# Make the zip with: (cd code && zip -r ../code.zip .)

variable "name" {
  description = "Name of the bucket and the layer."
  type        = string
}

resource "aws_s3_bucket" "code" {
  bucket = var.name
}

resource "aws_s3_bucket_versioning" "code" {
  bucket = aws_s3_bucket.code.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_object" "zip" {
  bucket = aws_s3_bucket_versioning.code.bucket
  key    = "layers/greetings.zip"
  source = "${path.module}/code.zip"
}

resource "aws_lambda_layer_version" "greetings" {
  layer_name          = var.name
  s3_bucket           = aws_s3_object.zip.bucket
  s3_key              = aws_s3_object.zip.key
  s3_object_version   = aws_s3_object.zip.version_id
  compatible_runtimes = ["python3.13"]
}

output "version" {
  value = aws_lambda_layer_version.greetings.version
}
