resource "aws_apigatewayv2_api" "this" {
  name                       = var.name
  protocol_type              = "WEBSOCKET"
  route_selection_expression = "$request.body.action"
}

resource "aws_apigatewayv2_integration" "this" {
  api_id           = aws_apigatewayv2_api.this.id
  integration_type = "MOCK"
}

resource "aws_apigatewayv2_route" "this" {
  api_id                              = aws_apigatewayv2_api.this.id
  route_key                           = "$connect"
  api_key_required                    = false
  authorization_type                  = "NONE"
  model_selection_expression          = "$request.body.second"
  operation_name                      = "second"
  region                              = var.aws_region
  route_response_selection_expression = "$default"
  target                              = "integrations/${aws_apigatewayv2_integration.this.id}"

  request_parameter {
    request_parameter_key = "route.request.header.second"
    required              = true
  }
}
