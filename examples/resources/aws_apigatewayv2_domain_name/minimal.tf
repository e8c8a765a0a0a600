resource "aws_apigatewayv2_domain_name" "this" {
  domain_name = "${var.name}.example.com"

  domain_name_configuration {
    certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/first"
    endpoint_type   = "REGIONAL"
    security_policy = "TLS_1_2"
  }
}
