resource "aws_route53_zone" "this" {
  name = "${var.name}.example.com"
}

resource "aws_route53_record" "this" {
  zone_id         = aws_route53_zone.this.zone_id
  name            = "shop.${aws_route53_zone.this.name}"
  type            = "A"
  ttl             = 60
  records         = ["192.0.2.1", "192.0.2.3"]
  allow_overwrite = true
  health_check_id = "66666666-2222-3333-4444-555555555555"
  set_identifier  = "second"

  weighted_routing_policy {
    weight = 20
  }
}
