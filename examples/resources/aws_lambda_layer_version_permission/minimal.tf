resource "aws_lambda_layer_version" "shared" {
  layer_name = var.name
  filename   = "${path.module}/code.zip"
}

data "aws_caller_identity" "current" {}

resource "aws_lambda_layer_version_permission" "this" {
  layer_name     = aws_lambda_layer_version.shared.layer_name
  version_number = aws_lambda_layer_version.shared.version
  action         = "lambda:GetLayerVersion"
  statement_id   = "account"
  principal      = data.aws_caller_identity.current.account_id
}
