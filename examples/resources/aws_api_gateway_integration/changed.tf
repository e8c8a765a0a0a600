resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_method" "list" {
  rest_api_id        = aws_api_gateway_rest_api.orders.id
  resource_id        = aws_api_gateway_rest_api.orders.root_resource_id
  http_method        = "GET"
  authorization      = "NONE"
  request_parameters = { "method.request.querystring.page" = false, "method.request.header.Tenant" = true }
}

resource "aws_api_gateway_integration" "this" {
  region                  = var.aws_region
  rest_api_id             = aws_api_gateway_rest_api.orders.id
  resource_id             = aws_api_gateway_rest_api.orders.root_resource_id
  http_method             = aws_api_gateway_method.list.http_method
  type                    = "HTTP"
  integration_http_method = "GET"
  passthrough_behavior    = "WHEN_NO_TEMPLATES"
  uri                     = "https://example.com/v2/orders"
  connection_type         = "INTERNET"
  content_handling        = "CONVERT_TO_BINARY"
  timeout_milliseconds    = 8000
  cache_namespace         = "tenants"
  cache_key_parameters    = ["method.request.header.Tenant"]
  request_parameters      = { "integration.request.header.Tenant" = "method.request.header.Tenant", "integration.request.header.Via" = "'store'" }
  request_templates       = { "application/json" = "{}", "text/plain" = "$input.body" }

  tls_config {
    insecure_skip_verification = false
  }
}
