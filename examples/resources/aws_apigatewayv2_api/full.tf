resource "aws_apigatewayv2_api" "this" {
  name                         = var.name
  protocol_type                = "HTTP"
  api_key_selection_expression = "$request.header.x-api-key"
  body                         = jsonencode({ openapi = "3.0.1", info = { title = var.name, version = "first" }, paths = {} })
  description                  = "first"
  disable_execute_api_endpoint = true
  fail_on_warnings             = true
  ip_address_type              = "ipv4"
  region                       = var.aws_region
  route_selection_expression   = "$request.method $request.path"
  version                      = "first"

  tags = {
    team = "first"
  }

  cors_configuration {
    allow_credentials = true
    allow_headers     = ["first"]
    allow_methods     = ["GET"]
    allow_origins     = ["https://first.example.com"]
    expose_headers    = ["first"]
    max_age           = 1
  }
}
