resource "aws_kms_key" "data" {
  description             = var.name
  deletion_window_in_days = 7
}

resource "aws_iam_role" "reader" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_secretsmanager_secret" "this" {
  name                    = var.name
  region                  = var.aws_region
  description             = "The shop's database password"
  kms_key_id              = aws_kms_key.data.arn
  recovery_window_in_days = 0
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { AWS = aws_iam_role.reader.arn }
      Action    = "secretsmanager:GetSecretValue"
      Resource  = "*"
    }]
  })

  replica {
    region = "eu-west-1"
  }

  tags = {
    team  = "payments"
    stage = "test"
  }
}
