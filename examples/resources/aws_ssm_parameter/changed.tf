resource "aws_ssm_parameter" "this" {
  region           = var.aws_region
  name             = var.name
  type             = "SecureString"
  value_wo         = "second-password"
  value_wo_version = 1
  description      = "Password of all databases"
  allowed_pattern  = "^.{12,}$"
  data_type        = "text"
  key_id           = "alias/aws/ssm"
  tier             = "Advanced"
  overwrite        = true
  tags             = { team = "sales" }
}
