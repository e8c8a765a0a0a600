resource "aws_api_gateway_rest_api" "this" {
  name = var.name
}
