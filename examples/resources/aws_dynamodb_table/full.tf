resource "aws_dynamodb_table" "this" {
  name                        = var.name
  region                      = var.aws_region
  hash_key                    = "customer"
  range_key                   = "placed"
  billing_mode                = "PROVISIONED"
  read_capacity               = 5
  write_capacity              = 5
  table_class                 = "STANDARD_INFREQUENT_ACCESS"
  deletion_protection_enabled = false
  stream_enabled              = true
  stream_view_type            = "NEW_IMAGE"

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
    name = "coupon"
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
    read_capacity      = 2
    write_capacity     = 2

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
    name            = "by-coupon"
    projection_type = "KEYS_ONLY"
    read_capacity   = 1
    write_capacity  = 1

    key_schema {
      attribute_name = "coupon"
      key_type       = "HASH"
    }
  }

  ttl {
    enabled        = true
    attribute_name = "expires"
  }

  point_in_time_recovery {
    enabled                 = true
    recovery_period_in_days = 14
  }

  server_side_encryption {
    enabled = true
  }

  tags = {
    team  = "orders"
    stage = "test"
  }
}
