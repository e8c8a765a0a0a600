resource "aws_apigatewayv2_api" "this" {
  name                       = var.name
  protocol_type              = "WEBSOCKET"
  route_selection_expression = "$request.body.action"
}

resource "aws_apigatewayv2_model" "this" {
  api_id       = aws_apigatewayv2_api.this.id
  name         = "Invoice"
  content_type = "application/json"
  schema       = jsonencode({ type = "object", title = "second" })
  description  = "second"
  region       = var.aws_region
}
