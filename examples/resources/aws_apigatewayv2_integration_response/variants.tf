resource "aws_apigatewayv2_integration_response" "text" {
  integration_response_key  = "/201/"
  content_handling_strategy = "CONVERT_TO_TEXT"
}
