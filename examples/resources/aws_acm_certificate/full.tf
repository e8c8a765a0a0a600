resource "aws_acm_certificate" "this" {
  domain_name               = "${var.name}.example.com"
  subject_alternative_names = ["*.${var.name}.example.com"]
  validation_method         = "DNS"
  key_algorithm             = "EC_prime256v1"
  region                    = var.aws_region

  options {
    certificate_transparency_logging_preference = "DISABLED"
    export                                      = "ENABLED"
  }

  tags = {
    team = "first"
  }
}
