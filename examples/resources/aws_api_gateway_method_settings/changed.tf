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
    metrics_enabled                            = false
    logging_level                              = "OFF"
    data_trace_enabled                         = false
    throttling_burst_limit                     = 200
    throttling_rate_limit                      = 80
    caching_enabled                            = false
    cache_ttl_in_seconds                       = 0
    cache_data_encrypted                       = false
    require_authorization_for_cache_control    = false
    unauthorized_cache_control_header_strategy = "SUCCEED_WITHOUT_RESPONSE_HEADER"
  }
}
