resource "aws_sns_topic" "alerts" {
  name = var.name
}

resource "aws_cloudwatch_metric_alarm" "this" {
  alarm_name          = var.name
  comparison_operator = "GreaterThanOrEqualToThreshold"
  region              = var.aws_region
  alarm_description   = "Orders fail"
  threshold           = 1
  evaluation_periods  = 3
  alarm_actions       = [aws_sns_topic.alerts.arn]
  tags                = { team = "billing" }

  metric_query {
    id          = "rate"
    label       = "Percentage that fails"
    expression  = "100 * errors / calls"
    return_data = true
  }

  metric_query {
    id = "errors"

    metric {
      namespace   = "AWS/Lambda"
      metric_name = "Errors"
      dimensions  = { FunctionName = "orders" }
      period      = 60
      stat        = "Sum"
      unit        = "Count"
    }
  }

  metric_query {
    id = "calls"

    metric {
      namespace   = "AWS/Lambda"
      metric_name = "Invocations"
      dimensions  = { FunctionName = "orders" }
      period      = 60
      stat        = "Sum"
      unit        = "Count"
    }
  }
}
