resource "aws_lambda_layer_version" "shared" {
  layer_name = var.name
  filename   = "${path.module}/code.zip"
}

data "aws_lambda_layer_version" "this" {
  layer_name = aws_lambda_layer_version.shared.layer_name
}
