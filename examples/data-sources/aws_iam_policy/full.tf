resource "aws_iam_policy" "logs" {
  name        = var.name
  path        = "/services/"
  description = "Writes logs"
  tags        = { team = "orders" }

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "logs:PutLogEvents"
      Resource = "*"
    }]
  })
}

data "aws_iam_policy" "this" {
  name        = aws_iam_policy.logs.name
  path_prefix = "/services/"
}
