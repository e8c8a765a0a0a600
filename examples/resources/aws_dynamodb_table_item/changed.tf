resource "aws_dynamodb_table" "settings" {
  name         = var.name
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "shop"
  range_key    = "version"

  attribute {
    name = "shop"
    type = "S"
  }

  attribute {
    name = "version"
    type = "N"
  }
}

resource "aws_dynamodb_table_item" "this" {
  table_name = aws_dynamodb_table.settings.name
  hash_key   = aws_dynamodb_table.settings.hash_key
  range_key  = aws_dynamodb_table.settings.range_key
  region     = var.aws_region

  item = jsonencode({
    shop       = { S = "lisbon" }
    version    = { N = "1" }
    currencies = { SS = ["EUR", "GBP"] }
    limits     = { M = { parcels = { N = "50" } } }
  })
}
