resource "aws_sfn_state_machine" "encrypted" {
  type = "EXPRESS"

  encryption_configuration {
    type                              = "CUSTOMER_MANAGED_KMS_KEY"
    kms_key_id                        = "arn:aws:kms:us-east-1:111122223333:key/0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0"
    kms_data_key_reuse_period_seconds = 600
  }
}
