resource "aws_apigatewayv2_api" "this" {
  name                         = var.name
  protocol_type                = "HTTP"
  api_key_selection_expression = "$request.header.x-api-key"
  body                         = jsonencode({ openapi = "3.0.1", info = { title = var.name, version = "second" }, paths = {} })
  description                  = "second"
  disable_execute_api_endpoint = false
  fail_on_warnings             = false
  ip_address_type              = "dualstack"
  region                       = var.aws_region
  route_selection_expression   = "$request.method $request.path"
  version                      = "second"

  tags = {
    team = "second"
  }

  cors_configuration {
    allow_credentials = false
    allow_headers     = ["second"]
    allow_methods     = ["POST"]
    allow_origins     = ["https://second.example.com"]
    expose_headers    = ["second"]
    max_age           = 2
  }
}
