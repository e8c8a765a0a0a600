resource "aws_lambda_layer_version" "shared" {
  layer_name = var.name
  filename   = "${path.module}/code.zip"
}

resource "aws_lambda_layer_version_permission" "this" {
  layer_name      = aws_lambda_layer_version.shared.layer_name
  version_number  = aws_lambda_layer_version.shared.version
  action          = "lambda:GetLayerVersion"
  statement_id    = "organization"
  principal       = "*"
  organization_id = "o-a1b2c3d4e5"
  region          = var.aws_region
  skip_destroy    = false
}
