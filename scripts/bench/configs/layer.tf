resource "aws_lambda_layer_version" "this" {
  layer_name = var.name
  filename   = "code.zip"
}
