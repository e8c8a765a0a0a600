resource "aws_route53_zone" "this" {
  name                        = "${var.name}.example.com"
  comment                     = "first"
  delegation_set_id           = "N1PA6795SAMPLE"
  enable_accelerated_recovery = true
  force_destroy               = true

  tags = {
    team = "first"
  }
}
