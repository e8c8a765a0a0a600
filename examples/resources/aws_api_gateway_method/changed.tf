resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_api_gateway_authorizer" "users" {
  rest_api_id   = aws_api_gateway_rest_api.orders.id
  name          = "users"
  type          = "COGNITO_USER_POOLS"
  provider_arns = ["arn:aws:cognito-idp:${var.aws_region}:111122223333:userpool/${var.aws_region}_shoppers"]
}

resource "aws_api_gateway_request_validator" "body" {
  rest_api_id           = aws_api_gateway_rest_api.orders.id
  name                  = "body"
  validate_request_body = true
}

resource "aws_api_gateway_method" "this" {
  region               = var.aws_region
  rest_api_id          = aws_api_gateway_rest_api.orders.id
  resource_id          = aws_api_gateway_rest_api.orders.root_resource_id
  http_method          = "POST"
  authorization        = "COGNITO_USER_POOLS"
  authorizer_id        = aws_api_gateway_authorizer.users.id
  request_validator_id = aws_api_gateway_request_validator.body.id
  authorization_scopes = ["orders/write", "orders/place"]
  api_key_required     = false
  operation_name       = "AddOrder"
  request_models       = { "application/json" = "Error", "application/xml" = "Empty" }
  request_parameters   = { "method.request.header.Tenant" = false, "method.request.querystring.gift" = false }
}
