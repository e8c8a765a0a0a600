resource "aws_sns_topic" "orders" {
  name = var.name
}

resource "aws_sns_topic_subscription" "this" {
  topic_arn = aws_sns_topic.orders.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:${var.aws_region}:${aws_sns_topic.orders.owner}:${var.name}"
  region    = var.aws_region

  raw_message_delivery = false
  filter_policy_scope  = "MessageAttributes"
  filter_policy        = jsonencode({ state = ["paid", "sent"] })
}
