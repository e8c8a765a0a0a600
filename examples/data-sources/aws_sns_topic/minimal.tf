resource "aws_sns_topic" "orders" {
  name = var.name
  tags = { team = "orders" }
}

data "aws_sns_topic" "this" {
  name = aws_sns_topic.orders.name
}
