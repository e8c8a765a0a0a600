resource "aws_iam_role" "scheduler" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "scheduler.amazonaws.com" } }]
  })
}

resource "aws_cloudwatch_event_bus" "shop" {
  name = var.name
}

resource "aws_scheduler_schedule_group" "shop" {
  name = var.name
}

resource "aws_scheduler_schedule" "this" {
  name                = var.name
  group_name          = aws_scheduler_schedule_group.shop.name
  schedule_expression = "rate(1 day)"

  flexible_time_window {
    mode = "OFF"
  }

  target {
    arn      = aws_cloudwatch_event_bus.shop.arn
    role_arn = aws_iam_role.scheduler.arn

    eventbridge_parameters {
      source      = "shop"
      detail_type = "Stocktaking"
    }
  }
}
