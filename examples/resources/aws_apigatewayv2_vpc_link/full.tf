resource "aws_apigatewayv2_vpc_link" "this" {
  name               = var.name
  security_group_ids = ["sg-0123456789abcdef0"]
  subnet_ids         = ["subnet-0123456789abcdef0"]
  region             = var.aws_region

  tags = {
    team = "first"
  }
}
