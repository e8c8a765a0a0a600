resource "aws_iam_role" "pipe" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "pipes.amazonaws.com" } }]
  })
}

resource "aws_cloudwatch_event_bus" "shop" {
  name = var.name
}

resource "aws_dynamodb_table" "orders" {
  name             = var.name
  billing_mode     = "PAY_PER_REQUEST"
  hash_key         = "id"
  stream_enabled   = true
  stream_view_type = "NEW_IMAGE"

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_iam_role_policy" "pipe" {
  name = "pipe"
  role = aws_iam_role.pipe.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      { Effect = "Allow", Action = ["dynamodb:*Stream*", "dynamodb:Get*"], Resource = aws_dynamodb_table.orders.stream_arn },
      { Effect = "Allow", Action = "events:PutEvents", Resource = aws_cloudwatch_event_bus.shop.arn },
    ]
  })
}

resource "aws_pipes_pipe" "this" {
  name          = var.name
  role_arn      = aws_iam_role.pipe.arn
  source        = aws_dynamodb_table.orders.stream_arn
  target        = aws_cloudwatch_event_bus.shop.arn
  region        = var.aws_region
  description   = "Announces all orders"
  desired_state = "RUNNING"
  tags          = { team = "orders", tier = "gold" }

  source_parameters {
    dynamodb_stream_parameters {
      starting_position                  = "LATEST"
      batch_size                         = 8
      maximum_batching_window_in_seconds = 20
      maximum_record_age_in_seconds      = 3600
      maximum_retry_attempts             = 6
      parallelization_factor             = 2
      on_partial_batch_item_failure      = "AUTOMATIC_BISECT"
    }

    filter_criteria {
      filter {
        pattern = jsonencode({ eventName = ["INSERT", "MODIFY"] })
      }
    }
  }

  target_parameters {
    input_template = "{\"order\": <$.dynamodb.Keys.id.S>}"

    eventbridge_event_bus_parameters {
      source      = "shop"
      detail_type = "Order written"
    }
  }

  depends_on = [aws_iam_role_policy.pipe]
}
