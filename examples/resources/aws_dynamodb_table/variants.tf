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

resource "aws_dynamodb_table" "global" {
  stream_enabled   = true
  stream_view_type = "NEW_AND_OLD_IMAGES"

  replica {
    region_name            = "us-west-2"
    consistency_mode       = "EVENTUAL"
    point_in_time_recovery = true
    propagate_tags         = true
  }
}

resource "aws_dynamodb_table" "witnessed" {
  replica {
    region_name      = "us-west-2"
    consistency_mode = "STRONG"
  }

  global_table_witness {
    region_name = "us-east-2"
  }
}
