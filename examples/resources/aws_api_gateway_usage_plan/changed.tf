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

resource "aws_api_gateway_usage_plan" "this" {
  region       = var.aws_region
  name         = var.name
  description  = "For customers"
  product_code = "gold"
  tags         = { team = "orders", tier = "gold" }

  api_stages {
    api_id = aws_api_gateway_rest_api.orders.id
    stage  = aws_api_gateway_stage.live.stage_name

    throttle {
      path        = "/orders/GET"
      burst_limit = 50
      rate_limit  = 25
    }
  }

  quota_settings {
    limit  = 90000
    offset = 2
    period = "MONTH"
  }

  throttle_settings {
    burst_limit = 200
    rate_limit  = 100.5
  }
}
