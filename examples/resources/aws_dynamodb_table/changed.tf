resource "aws_dynamodb_table" "this" {
  name                        = var.name
  region                      = var.aws_region
  hash_key                    = "customer"
  range_key                   = "placed"
  billing_mode                = "PROVISIONED"
  read_capacity               = 10
  write_capacity              = 6
  table_class                 = "STANDARD"
  deletion_protection_enabled = false
  stream_enabled              = true
  stream_view_type            = "NEW_AND_OLD_IMAGES"

  attribute {
    name = "customer"
    type = "S"
  }

  attribute {
    name = "placed"
    type = "N"
  }

  attribute {
    name = "total"
    type = "N"
  }

  attribute {
    name = "status"
    type = "S"
  }

  attribute {
    name = "carrier"
    type = "S"
  }

  local_secondary_index {
    name               = "by-total"
    range_key          = "total"
    projection_type    = "INCLUDE"
    non_key_attributes = ["status"]
  }

  global_secondary_index {
    name               = "by-status"
    projection_type    = "INCLUDE"
    non_key_attributes = ["coupon", "note"]
    read_capacity      = 4
    write_capacity     = 3

    key_schema {
      attribute_name = "status"
      key_type       = "HASH"
    }

    key_schema {
      attribute_name = "placed"
      key_type       = "RANGE"
    }
  }

  global_secondary_index {
    name            = "by-carrier"
    projection_type = "ALL"
    read_capacity   = 1
    write_capacity  = 1

    key_schema {
      attribute_name = "carrier"
      key_type       = "HASH"
    }
  }

  ttl {
    enabled        = false
    attribute_name = "expires"
  }

  point_in_time_recovery {
    enabled                 = true
    recovery_period_in_days = 7
  }

  server_side_encryption {
    enabled = false
  }

  tags = {
    team = "shipping"
  }
}
