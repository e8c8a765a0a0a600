resource "aws_sqs_queue" "failed" {
  name = var.name
}

resource "aws_cloudwatch_event_bus" "this" {
  name        = var.name
  region      = var.aws_region
  description = "Events of the shop"
  tags        = { team = "shop", stage = "test" }

  dead_letter_config {
    arn = aws_sqs_queue.failed.arn
  }

  log_config {
    level          = "ERROR"
    include_detail = "FULL"
  }
}
