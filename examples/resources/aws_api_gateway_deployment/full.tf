resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
  body = jsonencode({
    openapi = "3.0.1"
    info    = { title = var.name, version = "1" }
    paths   = { "/orders" = { get = { x-amazon-apigateway-integration = { type = "mock" } } } }
  })
}

resource "aws_api_gateway_deployment" "this" {
  region      = var.aws_region
  rest_api_id = aws_api_gateway_rest_api.orders.id
  description = "Takes orders"
  triggers    = { definition = sha1(aws_api_gateway_rest_api.orders.body) }
  variables   = { release = "1" }
}
