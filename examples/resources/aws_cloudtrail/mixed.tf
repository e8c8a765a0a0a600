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

resource "aws_cloudtrail" "this" {
  name           = var.name
  s3_bucket_name = aws_s3_bucket_policy.logs.bucket

  advanced_event_selector {
    name = "Changes to reports"

    field_selector {
      field  = "eventCategory"
      equals = ["Data"]
    }

    field_selector {
      field  = "resources.type"
      equals = ["AWS::S3::Object"]
    }

    field_selector {
      field           = "resources.ARN"
      starts_with     = ["arn:aws:s3:::reports/"]
      not_starts_with = ["arn:aws:s3:::reports/drafts/"]
      ends_with       = [".csv"]
      not_ends_with   = [".tmp.csv"]
      not_equals      = ["arn:aws:s3:::reports/index.csv"]
    }
  }
}
