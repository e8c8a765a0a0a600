resource "aws_sqs_queue" "orders" {
  name = var.name
}

resource "aws_sqs_queue" "dead_letters" {
  name = "${var.name}-dead"
}

resource "aws_sqs_queue_redrive_policy" "this" {
  queue_url = aws_sqs_queue.orders.url
  region    = var.aws_region

  redrive_policy = jsonencode({
    deadLetterTargetArn = aws_sqs_queue.dead_letters.arn
    maxReceiveCount     = 4
  })
}
