# A worker that takes jobs from a queue. Its code lies in a versioned bucket, and the queue feeds an alias that follows
# each published version. One apply is enough, however new the role is.
#
# Make the zips with: (cd code && zip -r ../code.zip .) && (cd libraries && zip -r ../libraries.zip .)

variable "name" {
  description = "Name of the bucket, the role, the queue, the layer and the function."
  type        = string
}

resource "aws_s3_bucket" "code" {
  bucket = var.name
}

resource "aws_s3_bucket_versioning" "code" {
  bucket = aws_s3_bucket.code.id

  versioning_configuration {
    status = "Enabled"
  }
}

resource "aws_s3_object" "code" {
  bucket = aws_s3_bucket_versioning.code.bucket
  key    = "worker.zip"
  source = "${path.module}/code.zip"
}

resource "aws_sqs_queue" "jobs" {
  name                       = var.name
  visibility_timeout_seconds = 180
}

resource "aws_cloudwatch_log_group" "worker" {
  name              = "/aws/lambda/${var.name}"
  retention_in_days = 14
}

resource "aws_iam_role" "worker" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "worker" {
  name = "worker"
  role = aws_iam_role.worker.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"]
        Resource = aws_sqs_queue.jobs.arn
      },
      {
        Effect   = "Allow"
        Action   = ["logs:CreateLogStream", "logs:PutLogEvents"]
        Resource = "${aws_cloudwatch_log_group.worker.arn}:*"
      },
    ]
  })
}

resource "aws_lambda_layer_version" "libraries" {
  layer_name          = var.name
  filename            = "${path.module}/libraries.zip"
  compatible_runtimes = ["python3.13"]
}

resource "aws_lambda_function" "worker" {
  function_name     = var.name
  role              = aws_iam_role.worker.arn
  runtime           = "python3.13"
  handler           = "main.handle"
  s3_bucket         = aws_s3_object.code.bucket
  s3_key            = aws_s3_object.code.key
  s3_object_version = aws_s3_object.code.version_id
  layers            = [aws_lambda_layer_version.libraries.arn]
  timeout           = 30
  publish           = true

  depends_on = [aws_iam_role_policy.worker]
}

resource "aws_lambda_alias" "live" {
  name             = "live"
  function_name    = aws_lambda_function.worker.function_name
  function_version = aws_lambda_function.worker.version
}

# Lets the bucket's notifications call the worker too.
resource "aws_lambda_permission" "bucket" {
  statement_id  = "bucket"
  function_name = aws_lambda_function.worker.function_name
  qualifier     = aws_lambda_alias.live.name
  action        = "lambda:InvokeFunction"
  principal     = "s3.amazonaws.com"
  source_arn    = aws_s3_bucket.code.arn
}

resource "aws_lambda_event_source_mapping" "jobs" {
  event_source_arn = aws_sqs_queue.jobs.arn
  function_name    = aws_lambda_alias.live.arn
}

output "live_version" {
  value = aws_lambda_alias.live.function_version
}

output "queue_url" {
  value = aws_sqs_queue.jobs.url
}
