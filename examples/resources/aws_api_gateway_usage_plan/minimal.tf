resource "aws_api_gateway_usage_plan" "this" {
  name = var.name
}
