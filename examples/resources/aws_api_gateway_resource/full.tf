resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_resource" "v1" {
  rest_api_id = aws_api_gateway_rest_api.orders.id
  parent_id   = aws_api_gateway_rest_api.orders.root_resource_id
  path_part   = "v1"
}

resource "aws_api_gateway_resource" "this" {
  region      = var.aws_region
  rest_api_id = aws_api_gateway_rest_api.orders.id
  parent_id   = aws_api_gateway_resource.v1.id
  path_part   = "orders"
}
