resource "aws_iam_role" "function" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_sqs_queue" "jobs" {
  name = var.name
}

resource "aws_iam_role_policy" "queue" {
  name = "queue"
  role = aws_iam_role.function.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"], Resource = aws_sqs_queue.jobs.arn }]
  })
}

resource "aws_lambda_function" "worker" {
  function_name = var.name
  role          = aws_iam_role.function.arn
  runtime       = "python3.13"
  handler       = "main.handle"
  filename      = "${path.module}/code.zip"
}

resource "aws_lambda_event_source_mapping" "this" {
  function_name                      = aws_lambda_function.worker.arn
  event_source_arn                   = aws_sqs_queue.jobs.arn
  region                             = var.aws_region
  enabled                            = false
  batch_size                         = 20
  maximum_batching_window_in_seconds = 10
  function_response_types            = ["ReportBatchItemFailures"]
  tags                               = { team = "media", owner = "web" }

  filter_criteria {
    filter {
      pattern = jsonencode({ body = { kind = ["picture", "video"] } })
    }
  }

  scaling_config {
    maximum_concurrency = 8
  }

  metrics_config {
    metrics = ["EventCount"]
  }

  depends_on = [aws_iam_role_policy.queue]
}
