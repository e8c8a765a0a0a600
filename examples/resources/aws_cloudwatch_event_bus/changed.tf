resource "aws_sqs_queue" "failed" {
  name = var.name
}

resource "aws_cloudwatch_event_bus" "this" {
  name        = var.name
  region      = var.aws_region
  description = "Orders and payments"
  tags        = { team = "orders", tier = "gold" }

  dead_letter_config {
    arn = aws_sqs_queue.failed.arn
  }

  log_config {
    level          = "INFO"
    include_detail = "NONE"
  }
}
