resource "aws_dynamodb_table" "on_demand" {
  name         = var.name
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "customer"

  attribute {
    name = "customer"
    type = "S"
  }

  attribute {
    name = "placed"
    type = "N"
  }

  attribute {
    name = "status"
    type = "S"
  }

  on_demand_throughput {
    max_read_request_units  = 100
    max_write_request_units = 50
  }

  warm_throughput {
    read_units_per_second  = 13000
    write_units_per_second = 5000
  }

  global_secondary_index {
    name            = "by-status"
    projection_type = "ALL"
    hash_key        = "status"
    range_key       = "placed"

    on_demand_throughput {
      max_read_request_units  = 100
      max_write_request_units = 50
    }

    warm_throughput {
      read_units_per_second  = 13000
      write_units_per_second = 5000
    }
  }

  server_side_encryption {
    enabled     = true
    kms_key_arn = "arn:aws:kms:${var.aws_region}:111122223333:key/0f1e2d3c-4b5a-6978-8796-a5b4c3d2e1f0"
  }
}
