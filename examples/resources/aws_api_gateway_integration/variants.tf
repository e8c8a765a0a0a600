resource "aws_api_gateway_integration" "other" {
  type                    = "HTTP_PROXY"
  integration_http_method = "GET"
  uri                     = "https://example.com/orders"
  credentials             = "arn:aws:iam::111122223333:role/orders"
  connection_type         = "VPC_LINK"
  connection_id           = "abc123"
  integration_target      = "arn:aws:elasticloadbalancing:${var.aws_region}:111122223333:loadbalancer/app/orders/0123456789abcdef"
  response_transfer_mode  = "STREAM"
}
