resource "aws_api_gateway_api_key" "this" {
  region      = var.aws_region
  name        = var.name
  description = "For the shop"
  enabled     = false
  customer_id = "shop"
  value       = "${var.name}-example-key"
  tags        = { team = "shop", stage = "test" }
}
