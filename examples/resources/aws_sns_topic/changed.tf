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
  display_name                = "All orders"
  fifo_topic                  = true
  content_based_deduplication = false
  fifo_throughput_scope       = "MessageGroup"
  signature_version           = 2
  tracing_config              = "Active"
  tags                        = { team = "sales" }

  # AWS deletes no topic that has an archive: apply "{}" before a destroy.
  archive_policy = "{}"

  delivery_policy = jsonencode({
    http = { disableSubscriptionOverrides = true }
  })
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sns:Subscribe", Resource = "*", Principal = { AWS = aws_iam_role.feedback.arn } }]
  })

  application_success_feedback_role_arn    = aws_iam_role.feedback.arn
  application_success_feedback_sample_rate = 100
  firehose_success_feedback_role_arn       = aws_iam_role.feedback.arn
  firehose_success_feedback_sample_rate    = 100
  http_success_feedback_role_arn           = aws_iam_role.feedback.arn
  http_success_feedback_sample_rate        = 100
  lambda_success_feedback_role_arn         = aws_iam_role.feedback.arn
  lambda_success_feedback_sample_rate      = 100
  sqs_success_feedback_role_arn            = aws_iam_role.feedback.arn
  sqs_success_feedback_sample_rate         = 100
}
