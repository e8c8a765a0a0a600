resource "aws_sns_topic" "alerts" {
  name = var.name
}

resource "aws_cloudwatch_metric_alarm" "this" {
  alarm_name          = var.name
  namespace           = "AWS/Lambda"
  comparison_operator = "GreaterThanThreshold"
  region              = var.aws_region
  alarm_description   = "Orders are slow"
  metric_name         = "Duration"
  dimensions          = { FunctionName = "orders" }
  extended_statistic  = "p99"
  unit                = "Milliseconds"
  period              = 60
  threshold           = 2500.5
  evaluation_periods  = 5
  datapoints_to_alarm = 3

  treat_missing_data                    = "notBreaching"
  evaluate_low_sample_count_percentiles = "ignore"

  actions_enabled           = false
  alarm_actions             = [aws_sns_topic.alerts.arn]
  ok_actions                = [aws_sns_topic.alerts.arn]
  insufficient_data_actions = [aws_sns_topic.alerts.arn]

  tags = { team = "orders", stage = "test" }
}
