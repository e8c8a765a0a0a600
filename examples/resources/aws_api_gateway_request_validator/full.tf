resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_request_validator" "this" {
  region                      = var.aws_region
  rest_api_id                 = aws_api_gateway_rest_api.orders.id
  name                        = "orders"
  validate_request_body       = true
  validate_request_parameters = true
}
