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
  name                         = var.name
  group_name                   = aws_scheduler_schedule_group.shop.name
  region                       = var.aws_region
  description                  = "Counts the fresh stock"
  schedule_expression          = "cron(0 5 * * ? *)"
  schedule_expression_timezone = "Europe/Madrid"
  start_date                   = "2090-01-01T00:00:00Z"
  end_date                     = "2092-01-01T00:00:00Z"
  state                        = "ENABLED"
  action_after_completion      = "NONE"

  flexible_time_window {
    mode                      = "FLEXIBLE"
    maximum_window_in_minutes = 30
  }

  target {
    arn      = aws_cloudwatch_event_bus.shop.arn
    role_arn = aws_iam_role.scheduler.arn
    input    = jsonencode({ shelves = "fresh" })

    eventbridge_parameters {
      source      = "shop"
      detail_type = "Stocktaking"
    }

    retry_policy {
      maximum_event_age_in_seconds = 600
      maximum_retry_attempts       = 0
    }
  }
}
