resource "aws_cloudwatch_event_bus" "shop" {
  name = var.name
}

resource "aws_cloudwatch_event_rule" "orders" {
  name           = var.name
  event_bus_name = aws_cloudwatch_event_bus.shop.name
  event_pattern  = jsonencode({ source = ["shop"] })
}

resource "aws_sqs_queue" "orders" {
  name = var.name
}

resource "aws_cloudwatch_event_target" "this" {
  event_bus_name = aws_cloudwatch_event_bus.shop.name
  rule           = aws_cloudwatch_event_rule.orders.name
  target_id      = "queue"
  arn            = aws_sqs_queue.orders.arn
}
