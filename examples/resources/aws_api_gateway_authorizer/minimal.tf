resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_authorizer" "this" {
  rest_api_id    = aws_api_gateway_rest_api.orders.id
  name           = "tokens"
  authorizer_uri = "arn:aws:apigateway:${var.aws_region}:lambda:path/2015-03-31/functions/arn:aws:lambda:${var.aws_region}:111122223333:function:check/invocations"
}
