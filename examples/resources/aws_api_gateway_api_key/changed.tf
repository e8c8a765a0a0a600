resource "aws_api_gateway_api_key" "this" {
  region      = var.aws_region
  name        = var.name
  description = "For the store"
  enabled     = true
  customer_id = "store"
  value       = "${var.name}-example-key"
  tags        = { team = "orders", tier = "gold" }
}
