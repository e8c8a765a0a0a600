resource "aws_apigatewayv2_domain_name" "this" {
  domain_name  = "${var.name}.example.com"
  region       = var.aws_region
  routing_mode = "API_MAPPING_ONLY"

  tags = {
    team = "second"
  }

  domain_name_configuration {
    certificate_arn                        = "arn:aws:acm:us-east-1:111122223333:certificate/second"
    endpoint_type                          = "REGIONAL"
    security_policy                        = "TLS_1_2"
    ip_address_type                        = "ipv4"
    ownership_verification_certificate_arn = "arn:aws:acm:us-east-1:111122223333:certificate/owner"
  }

  mutual_tls_authentication {
    truststore_uri     = "s3://trust/second.pem"
    truststore_version = "second"
  }
}
