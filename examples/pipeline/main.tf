# An event pipeline. Each upload to a bucket starts a state machine, through a rule, and the state machine sends a job to
# a queue. Events that cannot be delivered go to a second queue. One apply is enough, however new the roles are.

variable "name" {
  description = "Name of the bucket, the rule, the state machine and the queue, and start of the other names."
  type        = string
}

resource "aws_s3_bucket" "uploads" {
  bucket = var.name
}

resource "aws_s3_bucket_notification" "uploads" {
  bucket      = aws_s3_bucket.uploads.id
  eventbridge = true
}

resource "aws_cloudwatch_event_rule" "uploaded" {
  name = var.name
  event_pattern = jsonencode({
    source      = ["aws.s3"]
    detail-type = ["Object Created"]
    detail      = { bucket = { name = [aws_s3_bucket.uploads.id] } }
  })
}

resource "aws_cloudwatch_event_target" "sort" {
  rule      = aws_cloudwatch_event_rule.uploaded.name
  target_id = "sort"
  arn       = aws_sfn_state_machine.sort.arn
  role_arn  = aws_iam_role.this["events"].arn

  dead_letter_config {
    arn = aws_sqs_queue.undelivered.arn
  }
}

resource "aws_sqs_queue" "undelivered" {
  name = "${var.name}-undelivered"
}

resource "aws_sqs_queue_policy" "undelivered" {
  queue_url = aws_sqs_queue.undelivered.url
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "events.amazonaws.com" }
      Action    = "sqs:SendMessage"
      Resource  = aws_sqs_queue.undelivered.arn
      Condition = { ArnEquals = { "aws:SourceArn" = aws_cloudwatch_event_rule.uploaded.arn } }
    }]
  })
}

resource "aws_sfn_state_machine" "sort" {
  name       = var.name
  role_arn   = aws_iam_role.this["states"].arn
  definition = templatefile("${path.module}/workflow.json", { queue_url = aws_sqs_queue.jobs.url })
  publish    = true

  logging_configuration {
    level           = "ERROR"
    log_destination = "${aws_cloudwatch_log_group.sort.arn}:*"
  }

  depends_on = [aws_iam_role_policy.states]
}

resource "aws_cloudwatch_log_group" "sort" {
  name              = "/aws/vendedlogs/states/${var.name}"
  retention_in_days = 14
}

resource "aws_sqs_queue" "jobs" {
  name = var.name
}

resource "aws_iam_role" "this" {
  for_each = toset(["events", "states"])

  name = "${var.name}-${each.key}"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "${each.key}.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "events" {
  name = "start"
  role = aws_iam_role.this["events"].name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "states:StartExecution", Resource = aws_sfn_state_machine.sort.arn }]
  })
}

resource "aws_iam_role_policy" "states" {
  name = "send"
  role = aws_iam_role.this["states"].name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Effect = "Allow", Action = "sqs:SendMessage", Resource = aws_sqs_queue.jobs.arn },
      { Effect = "Allow", Action = ["logs:*LogDeliver*", "logs:*ResourcePolic*", "logs:DescribeLogGroups"], Resource = "*" },
    ]
  })
}

output "queue_url" {
  description = "Where workers find their jobs."
  value       = aws_sqs_queue.jobs.url
}

output "version" {
  description = "Number of the state machine's latest version."
  value       = tonumber(regex("\\d+$", aws_sfn_state_machine.sort.state_machine_version_arn))
}
