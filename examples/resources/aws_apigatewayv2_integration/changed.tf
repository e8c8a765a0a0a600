resource "aws_apigatewayv2_api" "this" {
  name          = var.name
  protocol_type = "HTTP"
}

resource "aws_apigatewayv2_integration" "this" {
  api_id                 = aws_apigatewayv2_api.this.id
  integration_type       = "HTTP_PROXY"
  integration_method     = "POST"
  integration_uri        = "https://second.example.com"
  connection_type        = "INTERNET"
  description            = "second"
  payload_format_version = "1.0"
  region                 = var.aws_region
  timeout_milliseconds   = 9000

  request_parameters = {
    "append:header.second" = "$context.requestId"
  }

  response_parameters {
    status_code = "502"
    mappings    = { "overwrite:statuscode" = "503" }
  }

  response_parameters {
    status_code = "404"
    mappings    = { "append:header.reason" = "second" }
  }
}
