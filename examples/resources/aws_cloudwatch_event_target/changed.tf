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

resource "aws_sqs_queue" "failed" {
  name = "${var.name}-failed"
}

resource "aws_cloudwatch_event_target" "this" {
  event_bus_name = aws_cloudwatch_event_bus.shop.name
  rule           = aws_cloudwatch_event_rule.orders.name
  target_id      = "queue"
  arn            = aws_sqs_queue.orders.arn
  region         = var.aws_region
  force_destroy  = true

  input_transformer {
    input_paths    = { order = "$.detail.id", total = "$.detail.total" }
    input_template = "\"Order <order> comes to <total>.\""
  }

  retry_policy {
    maximum_event_age_in_seconds = 600
    maximum_retry_attempts       = 0
  }

  dead_letter_config {
    arn = aws_sqs_queue.failed.arn
  }
}
