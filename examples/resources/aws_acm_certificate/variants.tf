resource "aws_acm_certificate" "by_email" {
  validation_method = "EMAIL"

  validation_option {
    domain_name       = "${var.name}.example.com"
    validation_domain = "example.com"
  }
}

resource "aws_acm_certificate" "private" {
  validation_method         = null
  certificate_authority_arn = "arn:aws:acm-pca:us-east-1:111122223333:certificate-authority/11111111-2222-3333-4444-555555555555"
  early_renewal_duration    = "P90D"
}
