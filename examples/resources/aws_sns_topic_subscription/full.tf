resource "aws_sns_topic" "orders" {
  name = var.name
}

resource "aws_sns_topic_subscription" "this" {
  topic_arn = aws_sns_topic.orders.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:${var.aws_region}:${aws_sns_topic.orders.owner}:${var.name}"
  region    = var.aws_region

  raw_message_delivery = true
  filter_policy_scope  = "MessageBody"
  filter_policy        = jsonencode({ order = { state = ["paid"] } })
  redrive_policy       = jsonencode({ deadLetterTargetArn = "arn:aws:sqs:${var.aws_region}:${aws_sns_topic.orders.owner}:${var.name}-dead" })
}
