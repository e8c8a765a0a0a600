resource "aws_api_gateway_rest_api" "this" {
  name                         = var.name
  region                       = var.aws_region
  description                  = "Takes and tracks orders"
  api_key_source               = "HEADER"
  binary_media_types           = ["image/jpeg", "image/png"]
  disable_execute_api_endpoint = false
  minimum_compression_size     = 0
  tags                         = { team = "orders", tier = "gold" }

  endpoint_configuration {
    types           = ["REGIONAL"]
    ip_address_type = "dualstack"
  }

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "execute-api:Invoke", Resource = "*", Condition = { IpAddress = { "aws:SourceIp" = "198.51.100.0/24" } } }]
  })

  put_rest_api_mode = "overwrite"
  fail_on_warnings  = true
  parameters        = { basepath = "ignore" }
  body = jsonencode({
    openapi = "3.0.1"
    info    = { title = "Orders", version = "2" }
    paths = {
      "/orders/open" = {
        get = {
          responses                       = { "200" = { description = "The orders" } }
          x-amazon-apigateway-integration = { type = "HTTP_PROXY", httpMethod = "GET", uri = "https://example.com/orders" }
        }
      }
    }
  })
}
