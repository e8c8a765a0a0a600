resource "aws_cloudwatch_log_group" "orders" {
  name = var.name
}

resource "aws_cloudwatch_log_stream" "this" {
  name           = "deliveries"
  log_group_name = aws_cloudwatch_log_group.orders.name
}
