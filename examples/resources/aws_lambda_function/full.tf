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
    Statement = [{ Effect = "Allow", Action = "sqs:SendMessage", Resource = aws_sqs_queue.jobs.arn }]
  })
}

resource "aws_lambda_layer_version" "shared" {
  layer_name = var.name
  filename   = "${path.module}/code.zip"
}

resource "aws_lambda_function" "this" {
  function_name                  = var.name
  role                           = aws_iam_role.function.arn
  runtime                        = "python3.13"
  handler                        = "main.handle"
  filename                       = "${path.module}/code.zip"
  source_code_hash               = filebase64sha256("${path.module}/code.zip")
  region                         = var.aws_region
  description                    = "Resizes pictures"
  package_type                   = "Zip"
  architectures                  = ["arm64"]
  memory_size                    = 256
  timeout                        = 30
  layers                         = [aws_lambda_layer_version.shared.arn]
  reserved_concurrent_executions = 5
  publish                        = true
  skip_destroy                   = false
  tags                           = { team = "media", stage = "test" }

  environment {
    variables = { WIDTH = "640", FORMAT = "webp" }
  }

  ephemeral_storage {
    size = 1024
  }

  dead_letter_config {
    target_arn = aws_sqs_queue.jobs.arn
  }

  logging_config {
    log_format            = "JSON"
    log_group             = "/pictures/${var.name}"
    application_log_level = "DEBUG"
    system_log_level      = "WARN"
  }

  tracing_config {
    mode = "PassThrough"
  }

  depends_on = [aws_iam_role_policy.queue]
}
