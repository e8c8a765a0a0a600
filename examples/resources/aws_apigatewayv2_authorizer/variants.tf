resource "aws_apigatewayv2_authorizer" "tokens" {
  authorizer_type                   = "JWT"
  authorizer_uri                    = null
  authorizer_payload_format_version = null
  identity_sources                  = ["$request.header.Authorization"]

  jwt_configuration {
    issuer   = "https://login.example.com"
    audience = ["orders"]
  }
}
