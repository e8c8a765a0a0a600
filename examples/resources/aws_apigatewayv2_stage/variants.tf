resource "aws_apigatewayv2_route" "all" {
  api_id    = aws_apigatewayv2_api.this.id
  route_key = "$default"
}

resource "aws_apigatewayv2_deployment" "first" {
  api_id = aws_apigatewayv2_route.all.api_id
}

resource "aws_apigatewayv2_stage" "released" {
  name          = "released"
  deployment_id = aws_apigatewayv2_deployment.first.id
}
