resource "aws_cloudwatch_log_group" "orders" {
  name = var.name
}

resource "aws_cloudwatch_log_subscription_filter" "this" {
  name            = "audit"
  log_group_name  = aws_cloudwatch_log_group.orders.name
  filter_pattern  = ""
  destination_arn = "arn:aws:logs:${var.aws_region}:111122223333:destination:audit"
}
