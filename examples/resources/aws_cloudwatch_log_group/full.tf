resource "aws_cloudwatch_log_group" "this" {
  name                        = "/aws/lambda/${var.name}"
  region                      = var.aws_region
  log_group_class             = "STANDARD"
  retention_in_days           = 14
  kms_key_id                  = "arn:aws:kms:${var.aws_region}:111122223333:key/1f0c5a52-6a0e-4f6b-9d53-2f1b7c8e4a10"
  deletion_protection_enabled = false
  skip_destroy                = false

  tags = {
    team  = "orders"
    stage = "test"
  }
}
