resource "aws_route53_zone" "private" {
  vpc {
    vpc_id     = "vpc-0123456789abcdef0"
    vpc_region = "us-west-2"
  }
}
