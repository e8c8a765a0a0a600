resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_method" "list" {
  rest_api_id   = aws_api_gateway_rest_api.orders.id
  resource_id   = aws_api_gateway_rest_api.orders.root_resource_id
  http_method   = "GET"
  authorization = "NONE"
}

resource "aws_api_gateway_integration" "list" {
  rest_api_id = aws_api_gateway_rest_api.orders.id
  resource_id = aws_api_gateway_rest_api.orders.root_resource_id
  http_method = aws_api_gateway_method.list.http_method
  type        = "MOCK"
}

resource "aws_api_gateway_method_response" "ok" {
  rest_api_id         = aws_api_gateway_rest_api.orders.id
  resource_id         = aws_api_gateway_rest_api.orders.root_resource_id
  http_method         = aws_api_gateway_method.list.http_method
  status_code         = "200"
  response_parameters = { "method.response.header.Location" = false, "method.response.header.Link" = false }
}

resource "aws_api_gateway_integration_response" "this" {
  region              = var.aws_region
  rest_api_id         = aws_api_gateway_rest_api.orders.id
  resource_id         = aws_api_gateway_rest_api.orders.root_resource_id
  http_method         = aws_api_gateway_integration.list.http_method
  status_code         = aws_api_gateway_method_response.ok.status_code
  selection_pattern   = "20."
  content_handling    = "CONVERT_TO_BINARY"
  response_parameters = { "method.response.header.Link" = "integration.response.header.Link" }
  response_templates  = { "text/plain" = "$input.body" }
}
