resource "aws_cloudwatch_log_group" "orders" {
  name = var.name
}

resource "aws_iam_role" "logs" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "logs.amazonaws.com" } }]
  })
}

resource "aws_cloudwatch_log_subscription_filter" "this" {
  name            = "audit"
  log_group_name  = aws_cloudwatch_log_group.orders.name
  region          = var.aws_region
  destination_arn = "arn:aws:kinesis:${var.aws_region}:${split(":", aws_iam_role.logs.arn)[4]}:stream/audit"
  role_arn        = aws_iam_role.logs.arn

  filter_pattern            = "ERROR"
  distribution              = "Random"
  apply_on_transformed_logs = true
  emit_system_fields        = ["@aws.account", "@aws.region"]
}
