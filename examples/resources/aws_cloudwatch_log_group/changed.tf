resource "aws_cloudwatch_log_group" "this" {
  name                        = "/aws/lambda/${var.name}"
  region                      = var.aws_region
  log_group_class             = "STANDARD"
  retention_in_days           = 30
  kms_key_id                  = "arn:aws:kms:${var.aws_region}:111122223333:key/7b9d2e44-3c1a-4e8f-8a26-5d0f6b3c9e71"
  deletion_protection_enabled = false
  skip_destroy                = false

  tags = {
    team  = "billing"
    owner = "platform"
  }
}
