resource "aws_api_gateway_authorizer" "other" {
  type                   = "COGNITO_USER_POOLS"
  authorizer_credentials = "arn:aws:iam::111122223333:role/orders"
  provider_arns          = ["arn:aws:cognito-idp:${var.aws_region}:111122223333:userpool/${var.aws_region}_shoppers"]
}
