resource "aws_sqs_queue" "orders" {
  name = var.name
  tags = { team = "orders" }
}

data "aws_sqs_queue" "this" {
  name = aws_sqs_queue.orders.name
}
