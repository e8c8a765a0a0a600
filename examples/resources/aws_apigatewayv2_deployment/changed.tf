resource "aws_apigatewayv2_api" "this" {
  name          = var.name
  protocol_type = "HTTP"
  target        = "https://example.com" # makes the route that a deployment needs
}

resource "aws_apigatewayv2_deployment" "this" {
  api_id      = aws_apigatewayv2_api.this.id
  description = "second"
  region      = var.aws_region

  triggers = {
    routes = "one"
  }
}
