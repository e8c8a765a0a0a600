resource "aws_ssm_parameter" "password" {
  name  = "/shop/${var.name}"
  type  = "SecureString"
  value = "not-a-real-password"
}

data "aws_ssm_parameter" "this" {
  name = aws_ssm_parameter.password.name
}
