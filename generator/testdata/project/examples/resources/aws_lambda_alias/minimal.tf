resource "aws_lambda_alias" "this" {
  function_name    = var.name
  name             = "live"
  function_version = "1"
}
