resource "aws_apigatewayv2_api" "this" {
  name                       = var.name
  protocol_type              = "WEBSOCKET"
  route_selection_expression = "$request.body.action"
}

resource "aws_apigatewayv2_route" "connect" {
  api_id    = aws_apigatewayv2_api.this.id
  route_key = "$connect"
}

resource "aws_apigatewayv2_stage" "this" {
  api_id                = aws_apigatewayv2_api.this.id
  name                  = "live"
  auto_deploy           = true
  client_certificate_id = "first"
  description           = "first"
  region                = var.aws_region

  stage_variables = {
    table = "first"
    trial = "on"
  }

  tags = {
    team = "first"
  }

  access_log_settings {
    destination_arn = "arn:aws:logs:us-east-1:111122223333:log-group:first"
    format          = "$context.requestId"
  }

  default_route_settings {
    data_trace_enabled       = true
    detailed_metrics_enabled = true
    logging_level            = "INFO"
    throttling_burst_limit   = 100
    throttling_rate_limit    = 50
  }

  route_settings {
    route_key                = aws_apigatewayv2_route.connect.route_key
    data_trace_enabled       = true
    detailed_metrics_enabled = true
    logging_level            = "ERROR"
    throttling_burst_limit   = 10
    throttling_rate_limit    = 2.5
  }
}
