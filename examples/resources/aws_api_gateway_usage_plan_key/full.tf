resource "aws_api_gateway_usage_plan" "trial" {
  name = var.name
}

resource "aws_api_gateway_api_key" "shop" {
  name  = var.name
  value = "${var.name}-example-key"
}

resource "aws_api_gateway_usage_plan_key" "this" {
  region        = var.aws_region
  usage_plan_id = aws_api_gateway_usage_plan.trial.id
  key_id        = aws_api_gateway_api_key.shop.id
  key_type      = "API_KEY"
}
