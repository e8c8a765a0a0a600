resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
  body = jsonencode({
    openapi = "3.0.1"
    info    = { title = var.name, version = "1" }
    paths   = { "/orders" = { get = { x-amazon-apigateway-integration = { type = "mock" } } } }
  })
}

resource "aws_api_gateway_deployment" "first" {
  rest_api_id = aws_api_gateway_rest_api.orders.id
}

resource "aws_api_gateway_stage" "live" {
  rest_api_id   = aws_api_gateway_rest_api.orders.id
  deployment_id = aws_api_gateway_deployment.first.id
  stage_name    = "live"
}

resource "aws_api_gateway_method_settings" "this" {
  region      = var.aws_region
  rest_api_id = aws_api_gateway_rest_api.orders.id
  stage_name  = aws_api_gateway_stage.live.stage_name
  method_path = "orders/GET"

  settings {
    metrics_enabled                            = true
    logging_level                              = "OFF"
    data_trace_enabled                         = true
    throttling_burst_limit                     = 100
    throttling_rate_limit                      = 50.5
    caching_enabled                            = true
    cache_ttl_in_seconds                       = 60
    cache_data_encrypted                       = true
    require_authorization_for_cache_control    = true
    unauthorized_cache_control_header_strategy = "FAIL_WITH_403"
  }
}
