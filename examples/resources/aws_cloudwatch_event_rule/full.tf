resource "aws_cloudwatch_event_bus" "shop" {
  name = var.name
}

resource "aws_iam_role" "events" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "events.amazonaws.com" } }]
  })
}

resource "aws_cloudwatch_event_rule" "this" {
  name           = var.name
  event_bus_name = aws_cloudwatch_event_bus.shop.name
  region         = var.aws_region
  description    = "Large orders"
  role_arn       = aws_iam_role.events.arn
  state          = "DISABLED"
  force_destroy  = true
  tags           = { team = "shop", stage = "test" }
  event_pattern = jsonencode({
    source = ["shop"]
    detail = { total = [{ numeric = [">", 100] }] }
  })
}
