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

resource "aws_api_gateway_deployment" "next" {
  rest_api_id = aws_api_gateway_rest_api.orders.id
  description = "The canary"
}

resource "aws_api_gateway_stage" "this" {
  region                = var.aws_region
  rest_api_id           = aws_api_gateway_rest_api.orders.id
  stage_name            = "live"
  deployment_id         = aws_api_gateway_deployment.next.id
  description           = "For everyone"
  cache_cluster_enabled = true
  cache_cluster_size    = "6.1"
  xray_tracing_enabled  = false
  variables             = { table = "sales", colour = "blue" }
  tags                  = { team = "orders", tier = "gold" }

  canary_settings {
    deployment_id            = aws_api_gateway_deployment.first.id
    percent_traffic          = 2.5
    stage_variable_overrides = { colour = "green" }
    use_stage_cache          = false
  }
}
