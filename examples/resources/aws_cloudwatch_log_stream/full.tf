resource "aws_cloudwatch_log_group" "orders" {
  name = var.name
}

resource "aws_cloudwatch_log_stream" "this" {
  name           = "deliveries/failed"
  log_group_name = aws_cloudwatch_log_group.orders.name
  region         = var.aws_region
}
