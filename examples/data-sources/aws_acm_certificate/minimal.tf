resource "aws_acm_certificate" "shop" {
  domain_name       = "${var.name}.example.com"
  validation_method = "DNS"

  tags = {
    team = "orders"
  }
}

data "aws_acm_certificate" "this" {
  domain   = aws_acm_certificate.shop.domain_name
  statuses = ["ISSUED", "PENDING_VALIDATION"]

  depends_on = [aws_acm_certificate.shop]
}
