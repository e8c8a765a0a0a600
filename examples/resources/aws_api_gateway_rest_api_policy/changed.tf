resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_rest_api_policy" "this" {
  region      = var.aws_region
  rest_api_id = aws_api_gateway_rest_api.orders.id
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "execute-api:Invoke", Resource = "${aws_api_gateway_rest_api.orders.execution_arn}/*", Condition = { IpAddress = { "aws:SourceIp" = "198.51.100.0/24" } } }]
  })
}
