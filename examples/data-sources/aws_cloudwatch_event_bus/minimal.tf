resource "aws_cloudwatch_event_bus" "shop" {
  name        = var.name
  description = "Events of the shop"

  log_config {
    level          = "ERROR"
    include_detail = "FULL"
  }
}

data "aws_cloudwatch_event_bus" "this" {
  name = aws_cloudwatch_event_bus.shop.name
}
