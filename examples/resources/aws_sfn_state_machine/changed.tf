resource "aws_iam_role" "workflow" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "states.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "logs" {
  name = "logs"
  role = aws_iam_role.workflow.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["logs:*LogDeliver*", "logs:*ResourcePolic*", "logs:DescribeLogGroups"], Resource = "*" }]
  })
}

resource "aws_cloudwatch_log_group" "workflow" {
  name = "/aws/vendedlogs/states/${var.name}"
}

resource "aws_sfn_state_machine" "this" {
  name     = var.name
  region   = var.aws_region
  role_arn = aws_iam_role.workflow.arn
  type     = "STANDARD"
  publish  = true
  tags     = { team = "orders", tier = "gold" }
  definition = jsonencode({
    StartAt = "Cool off"
    States  = { "Cool off" = { Type = "Wait", Seconds = 300, End = true } }
  })

  logging_configuration {
    level                  = "ALL"
    include_execution_data = false
    log_destination        = "${aws_cloudwatch_log_group.workflow.arn}:*"
  }

  tracing_configuration {
    enabled = false
  }

  encryption_configuration {
    type = "AWS_OWNED_KEY"
  }

  depends_on = [aws_iam_role_policy.logs]
}
