# The role trusts apigateway.amazonaws.com, and has the policy AmazonAPIGatewayPushToCloudWatchLogs.
resource "aws_api_gateway_account" "this" {
  region              = var.aws_region
  cloudwatch_role_arn = "arn:aws:iam::111122223333:role/api-logs"
}
