resource "aws_api_gateway_rest_api" "orders" {
  name = var.name
}

resource "aws_iam_role" "caller" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "apigateway.amazonaws.com" } }]
  })
}

resource "aws_api_gateway_authorizer" "this" {
  region                           = var.aws_region
  rest_api_id                      = aws_api_gateway_rest_api.orders.id
  name                             = "requests"
  type                             = "REQUEST"
  authorizer_uri                   = "arn:aws:apigateway:${var.aws_region}:lambda:path/2015-03-31/functions/arn:aws:lambda:${var.aws_region}:111122223333:function:verify/invocations"
  authorizer_credentials           = aws_iam_role.caller.arn
  identity_source                  = "method.request.querystring.token"
  identity_validation_expression   = "^Token .+"
  authorizer_result_ttl_in_seconds = 0
}
