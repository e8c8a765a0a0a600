resource "aws_route53_zone" "this" {
  name = "${var.name}.example.com"
}

resource "aws_route53_record" "this" {
  zone_id = aws_route53_zone.this.zone_id
  name    = "www.${aws_route53_zone.this.name}"
  type    = "A"
  ttl     = 300
  records = ["192.0.2.1"]
}
