resource "aws_ssm_parameter" "this" {
  region          = var.aws_region
  name            = var.name
  type            = "SecureString"
  value           = "first-password"
  description     = "Password of the shop's database"
  allowed_pattern = "^.{8,}$"
  data_type       = "text"
  key_id          = "alias/aws/ssm"
  tier            = "Standard"
  overwrite       = true
  tags            = { team = "shop", stage = "test" }
}
