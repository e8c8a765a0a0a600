resource "aws_ssm_parameter" "this" {
  name  = var.name
  type  = "String"
  value = "eu"
}
