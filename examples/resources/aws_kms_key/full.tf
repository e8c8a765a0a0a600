data "aws_caller_identity" "current" {}

resource "aws_iam_role" "reader" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_kms_key" "this" {
  description             = "${var.name} orders"
  region                  = var.aws_region
  enable_key_rotation     = true
  rotation_period_in_days = 180
  deletion_window_in_days = 7
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = "arn:aws:iam::${data.aws_caller_identity.current.account_id}:root" }
      Action    = "kms:*"
      Resource  = "*"
      }, {
      Effect    = "Allow"
      Principal = { AWS = aws_iam_role.reader.arn }
      Action    = "kms:Decrypt"
      Resource  = "*"
    }]
  })

  tags = {
    team  = "payments"
    stage = "test"
  }
}
