resource "aws_iam_policy" "this" {
  name                              = var.name
  path                              = "/services/"
  description                       = "Lets functions write their logs"
  delay_after_policy_creation_in_ms = 50

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["logs:CreateLogStream", "logs:PutLogEvents"]
      Resource = "*"
    }]
  })

  tags = {
    team  = "billing"
    owner = "platform"
  }
}
