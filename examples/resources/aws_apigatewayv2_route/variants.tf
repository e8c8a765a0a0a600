resource "aws_apigatewayv2_model" "order" {
  api_id       = aws_apigatewayv2_api.this.id
  name         = "Order"
  content_type = "application/json"
  schema       = jsonencode({ type = "object" })
}

resource "aws_apigatewayv2_authorizer" "callers" {
  api_id          = aws_apigatewayv2_api.this.id
  name            = "callers"
  authorizer_type = "REQUEST"
  authorizer_uri  = "arn:aws:apigateway:us-east-1:lambda:path/2015-03-31/functions/arn:aws:lambda:us-east-1:111122223333:function:callers/invocations"
}

resource "aws_apigatewayv2_route" "guarded" {
  authorization_type   = "CUSTOM"
  authorizer_id        = aws_apigatewayv2_authorizer.callers.id
  authorization_scopes = ["orders"]
  request_models       = { "$default" = aws_apigatewayv2_model.order.name }
}
