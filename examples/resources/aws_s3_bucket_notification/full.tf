resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_iam_role" "function" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_lambda_function" "thumbnail" {
  function_name = var.name
  role          = aws_iam_role.function.arn
  runtime       = "python3.13"
  handler       = "main.handle"
  filename      = "${path.module}/code.zip"
}

resource "aws_lambda_permission" "uploads" {
  statement_id  = "uploads"
  function_name = aws_lambda_function.thumbnail.function_name
  action        = "lambda:InvokeFunction"
  principal     = "s3.amazonaws.com"
  source_arn    = aws_s3_bucket.files.arn
}

resource "aws_sns_topic" "removals" {
  name = var.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "s3.amazonaws.com" }
      Action    = "sns:Publish"
      Resource  = "*"
      Condition = { ArnEquals = { "aws:SourceArn" = aws_s3_bucket.files.arn } }
    }]
  })
}

resource "aws_s3_bucket_notification" "this" {
  bucket      = aws_s3_bucket.files.id
  region      = var.aws_region
  eventbridge = true

  lambda_function {
    lambda_function_arn = aws_lambda_function.thumbnail.arn
    events              = ["s3:ObjectCreated:*"]
    filter_prefix       = "photos/"
    filter_suffix       = ".jpg"
  }

  topic {
    id            = "removals"
    topic_arn     = aws_sns_topic.removals.arn
    events        = ["s3:ObjectRemoved:*"]
    filter_prefix = "photos/"
  }

  depends_on = [aws_lambda_permission.uploads]
}
