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
}

resource "aws_sns_topic" "outcomes" {
  name = var.name
}

resource "aws_iam_role_policy" "outcomes" {
  name = "outcomes"
  role = aws_iam_role.function.name

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "sns:Publish"
      Resource = aws_sns_topic.outcomes.arn
    }]
  })
}

resource "aws_lambda_function_event_invoke_config" "this" {
  function_name                = aws_lambda_function.worker.function_name
  region                       = var.aws_region
  qualifier                    = "$LATEST"
  maximum_event_age_in_seconds = 600
  maximum_retry_attempts       = 0

  destination_config {
    on_success {
      destination = aws_sns_topic.outcomes.arn
    }

    on_failure {
      destination = aws_sns_topic.outcomes.arn
    }
  }
}
