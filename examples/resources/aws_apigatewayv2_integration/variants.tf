resource "aws_apigatewayv2_integration" "private" {
  connection_type = "VPC_LINK"
  connection_id   = "abc123"

  tls_config {
    server_name_to_verify = "orders.example.com"
  }
}

resource "aws_apigatewayv2_integration" "queue" {
  integration_type    = "AWS_PROXY"
  integration_subtype = "SQS-SendMessage"
  integration_method  = null
  integration_uri     = null
  credentials_arn     = "arn:aws:iam::111122223333:role/first"
  request_parameters  = { QueueUrl = "$request.header.queue", MessageBody = "$request.body" }
}

resource "aws_apigatewayv2_api" "chat" {
  name                       = var.name
  protocol_type              = "WEBSOCKET"
  route_selection_expression = "$request.body.action"
}

resource "aws_apigatewayv2_integration" "chat" {
  api_id                        = aws_apigatewayv2_api.chat.id
  integration_type              = "HTTP"
  content_handling_strategy     = "CONVERT_TO_TEXT"
  passthrough_behavior          = "NEVER"
  request_templates             = { "$default" = "$input.body" }
  template_selection_expression = "$request.body.action"
}
