data "aws_caller_identity" "current" {}

resource "aws_s3_bucket" "logs" {
  bucket        = var.name
  force_destroy = true
}

resource "aws_s3_bucket_policy" "logs" {
  bucket = aws_s3_bucket.logs.id
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "cloudtrail.amazonaws.com" }
      Action    = ["s3:GetBucketAcl", "s3:PutObject"]
      Resource  = [aws_s3_bucket.logs.arn, "${aws_s3_bucket.logs.arn}/*"]
      Condition = { ArnLike = { "aws:SourceArn" = "arn:aws:cloudtrail:*:${data.aws_caller_identity.current.account_id}:trail/${var.name}" } }
    }]
  })
}

resource "aws_sns_topic" "deliveries" {
  name = var.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "cloudtrail.amazonaws.com" }
      Action    = "sns:Publish"
      Resource  = "*"
    }]
  })
}

resource "aws_cloudwatch_log_group" "events" {
  name = var.name
}

resource "aws_iam_role" "writer" {
  name = var.name
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "cloudtrail.amazonaws.com" }
      Action    = "sts:AssumeRole"
    }]
  })
}

resource "aws_iam_role_policy" "writer" {
  name = var.name
  role = aws_iam_role.writer.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["logs:CreateLogStream", "logs:PutLogEvents"]
      Resource = "${aws_cloudwatch_log_group.events.arn}:*"
    }]
  })
}

resource "aws_cloudtrail" "this" {
  name                          = var.name
  s3_bucket_name                = aws_s3_bucket_policy.logs.bucket
  s3_key_prefix                 = "calls"
  sns_topic_name                = aws_sns_topic.deliveries.name
  cloud_watch_logs_group_arn    = "${aws_cloudwatch_log_group.events.arn}:*"
  cloud_watch_logs_role_arn     = aws_iam_role.writer.arn
  enable_logging                = false
  enable_log_file_validation    = false
  include_global_service_events = true
  is_multi_region_trail         = true
  is_organization_trail         = false
  region                        = var.aws_region

  event_selector {
    read_write_type                  = "All"
    include_management_events        = true
    exclude_management_event_sources = ["rdsdata.amazonaws.com"]

    data_resource {
      type   = "AWS::DynamoDB::Table"
      values = ["arn:aws:dynamodb"]
    }
  }

  insight_selector {
    insight_type = "ApiErrorRateInsight"
  }

  tags = {
    stage = "live"
  }

  depends_on = [aws_iam_role_policy.writer]
}
