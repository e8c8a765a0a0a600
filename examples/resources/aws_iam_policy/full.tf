resource "aws_iam_policy" "this" {
  name                              = var.name
  path                              = "/services/"
  description                       = "Lets functions write their logs"
  delay_after_policy_creation_in_ms = 100

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "logs:PutLogEvents"
      Resource = "*"
    }]
  })

  tags = {
    team  = "orders"
    stage = "test"
  }
}
