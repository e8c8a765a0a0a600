resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_model" "this" {
  region       = var.aws_region
  rest_api_id  = aws_api_gateway_rest_api.orders.id
  name         = "Order"
  content_type = "application/json"
  description  = "An order with its count"
  schema       = jsonencode({ type = "object", required = ["item", "count"] })
}
