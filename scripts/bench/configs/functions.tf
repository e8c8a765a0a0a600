variable "functions" {}

resource "aws_iam_role" "this" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_lambda_function" "this" {
  count         = var.functions
  function_name = "${var.name}-${count.index}"
  role          = aws_iam_role.this.arn
  runtime       = "python3.13"
  handler       = "main.handler"
  filename      = "${count.index}.zip"
}
