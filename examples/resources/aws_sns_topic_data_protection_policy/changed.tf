resource "aws_sns_topic" "orders" {
  name = var.name
}

resource "aws_sns_topic_data_protection_policy" "this" {
  arn    = aws_sns_topic.orders.arn
  region = var.aws_region

  policy = jsonencode({
    Name    = "personal-data"
    Version = "2021-06-01"
    Statement = [{
      Sid            = "RefuseCards"
      DataDirection  = "Inbound"
      Principal      = ["*"]
      DataIdentifier = ["arn:aws:dataprotection::aws:data-identifier/CreditCardNumber"]
      Operation      = { Deny = {} }
    }]
  })
}
