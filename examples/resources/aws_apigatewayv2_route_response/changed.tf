resource "aws_apigatewayv2_api" "this" {
  name                       = var.name
  protocol_type              = "WEBSOCKET"
  route_selection_expression = "$request.body.action"
}

resource "aws_apigatewayv2_route" "this" {
  api_id    = aws_apigatewayv2_api.this.id
  route_key = "$default"
}

resource "aws_apigatewayv2_model" "this" {
  api_id       = aws_apigatewayv2_api.this.id
  name         = "Order"
  content_type = "application/json"
  schema       = jsonencode({ type = "object" })
}

resource "aws_apigatewayv2_route_response" "this" {
  api_id                     = aws_apigatewayv2_api.this.id
  route_id                   = aws_apigatewayv2_route.this.id
  route_response_key         = "$default"
  model_selection_expression = "$request.body.second"
  region                     = var.aws_region

  response_models = {
    second = aws_apigatewayv2_model.this.name
  }
}
