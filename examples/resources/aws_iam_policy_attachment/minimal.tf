resource "aws_iam_policy" "logs" {
  name = var.name

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "logs:PutLogEvents"
      Resource = "*"
    }]
  })
}

resource "aws_iam_role" "orders" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_iam_policy_attachment" "this" {
  name       = var.name
  policy_arn = aws_iam_policy.logs.arn
  roles      = [aws_iam_role.orders.name]
}
