resource "aws_apigatewayv2_domain_name" "this" {
  domain_name  = "${var.name}.example.com"
  region       = var.aws_region
  routing_mode = "ROUTING_RULE_THEN_API_MAPPING"

  tags = {
    team = "first"
  }

  domain_name_configuration {
    certificate_arn                        = "arn:aws:acm:us-east-1:111122223333:certificate/first"
    endpoint_type                          = "REGIONAL"
    security_policy                        = "TLS_1_2"
    ip_address_type                        = "dualstack"
    ownership_verification_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/owner"
  }

  mutual_tls_authentication {
    truststore_uri     = "s3://trust/first.pem"
    truststore_version = "first"
  }
}
