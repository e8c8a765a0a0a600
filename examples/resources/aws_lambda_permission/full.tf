resource "aws_iam_role" "function" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_lambda_function" "worker" {
  function_name = var.name
  role          = aws_iam_role.function.arn
  runtime       = "python3.13"
  handler       = "main.handle"
  filename      = "${path.module}/code.zip"
  publish       = true
}

resource "aws_lambda_alias" "live" {
  name             = "live"
  function_name    = aws_lambda_function.worker.function_name
  function_version = aws_lambda_function.worker.version
}

data "aws_caller_identity" "current" {}

resource "aws_lambda_permission" "this" {
  function_name            = aws_lambda_function.worker.function_name
  qualifier                = aws_lambda_alias.live.name
  region                   = var.aws_region
  statement_id             = "uploads"
  action                   = "lambda:InvokeFunction"
  principal                = "s3.amazonaws.com"
  source_arn               = "arn:aws:s3:::${var.name}"
  source_account           = data.aws_caller_identity.current.account_id
  principal_org_id         = "o-a1b2c3d4e5"
  event_source_token       = "uploads"
  invoked_via_function_url = true
}
