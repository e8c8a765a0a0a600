resource "aws_apigatewayv2_api" "quick" {
  target          = "arn:aws:lambda:us-east-1:111122223333:function:shop"
  route_key       = "GET /orders"
  credentials_arn = "arn:aws:iam::111122223333:role/first"
}
