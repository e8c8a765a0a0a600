resource "aws_api_gateway_rest_api" "this" {
  name                         = var.name
  region                       = var.aws_region
  description                  = "Takes orders"
  api_key_source               = "AUTHORIZER"
  binary_media_types           = ["image/png", "application/pdf"]
  disable_execute_api_endpoint = true
  minimum_compression_size     = 1024
  tags                         = { team = "shop", stage = "test" }

  endpoint_configuration {
    types           = ["REGIONAL"]
    ip_address_type = "ipv4"
  }

  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "execute-api:Invoke", Resource = "*", Condition = { IpAddress = { "aws:SourceIp" = "192.0.2.0/24" } } }]
  })

  put_rest_api_mode = "overwrite"
  fail_on_warnings  = true
  parameters        = { basepath = "ignore" }
  body = jsonencode({
    openapi = "3.0.1"
    info    = { title = "Orders", version = "1" }
    paths = {
      "/orders" = {
        get = {
          responses                       = { "200" = { description = "The orders" } }
          x-amazon-apigateway-integration = { type = "HTTP_PROXY", httpMethod = "GET", uri = "https://example.com/orders" }
        }
      }
    }
  })
}
