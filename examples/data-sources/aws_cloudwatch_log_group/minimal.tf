resource "aws_cloudwatch_log_group" "orders" {
  name              = var.name
  retention_in_days = 14
  tags              = { team = "orders" }
}

data "aws_cloudwatch_log_group" "this" {
  name = aws_cloudwatch_log_group.orders.name
}
