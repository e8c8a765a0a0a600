resource "aws_route53_zone" "shop" {
  name = "${var.name}.example.com"

  tags = {
    team = "orders"
  }
}

data "aws_route53_zone" "this" {
  name = aws_route53_zone.shop.name

  depends_on = [aws_route53_zone.shop]
}
