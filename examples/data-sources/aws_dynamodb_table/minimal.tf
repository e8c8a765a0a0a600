resource "aws_dynamodb_table" "settings" {
  name             = var.name
  billing_mode     = "PAY_PER_REQUEST"
  hash_key         = "shop"
  stream_enabled   = true
  stream_view_type = "NEW_AND_OLD_IMAGES"
  tags             = { team = "shop" }

  attribute {
    name = "shop"
    type = "S"
  }

  replica {
    region_name            = "eu-west-3"
    point_in_time_recovery = true
    propagate_tags         = true
  }
}

data "aws_dynamodb_table" "this" {
  name = aws_dynamodb_table.settings.name
}
