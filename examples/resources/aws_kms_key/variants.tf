resource "aws_kms_key" "signing" {
  customer_master_key_spec           = "HMAC_256"
  key_usage                          = "GENERATE_VERIFY_MAC"
  multi_region                       = true
  is_enabled                         = false
  bypass_policy_lockout_safety_check = true
}
