resource "aws_iam_role" "feedback" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "sns.amazonaws.com" } }]
  })
}

resource "aws_sns_topic" "this" {
  region                      = var.aws_region
  name                        = "${var.name}.fifo"
  display_name                = "Orders"
  fifo_topic                  = true
  content_based_deduplication = true
  fifo_throughput_scope       = "Topic"
  kms_master_key_id           = "alias/aws/sns"
  signature_version           = 1
  tracing_config              = "PassThrough"
  tags                        = { team = "shop", stage = "test" }

  # AWS deletes no topic that has an archive: apply "{}" before a destroy.
  archive_policy = jsonencode({ MessageRetentionPeriod = 7 })

  delivery_policy = jsonencode({
    http = { disableSubscriptionOverrides = false }
  })
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sns:Publish", Resource = "*", Principal = { AWS = aws_iam_role.feedback.arn } }]
  })

  application_success_feedback_role_arn    = aws_iam_role.feedback.arn
  application_success_feedback_sample_rate = 10
  application_failure_feedback_role_arn    = aws_iam_role.feedback.arn
  firehose_success_feedback_role_arn       = aws_iam_role.feedback.arn
  firehose_success_feedback_sample_rate    = 10
  firehose_failure_feedback_role_arn       = aws_iam_role.feedback.arn
  http_success_feedback_role_arn           = aws_iam_role.feedback.arn
  http_success_feedback_sample_rate        = 10
  http_failure_feedback_role_arn           = aws_iam_role.feedback.arn
  lambda_success_feedback_role_arn         = aws_iam_role.feedback.arn
  lambda_success_feedback_sample_rate      = 10
  lambda_failure_feedback_role_arn         = aws_iam_role.feedback.arn
  sqs_success_feedback_role_arn            = aws_iam_role.feedback.arn
  sqs_success_feedback_sample_rate         = 10
  sqs_failure_feedback_role_arn            = aws_iam_role.feedback.arn
}
