# Services that moto serves, for the official provider. Each round changes most of the objects.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

variable "round" { type = number }

locals {
  tags    = { "round-${var.round}" = "yes" }
  indexes = [{ a = "ALL", b = "ALL" }, { b = "KEYS_ONLY", c = "ALL" }, {}][var.round - 1]
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = "*", Action = "execute-api:Invoke", Resource = "arn:aws:execute-api:*:*:*/${var.round}" }]
  })
  definition = {
    info = { title = "From the body", version = "${var.round}.0", description = "Round ${var.round}" }
    paths = {
      "/v${var.round}/items" = {
        get = { x-amazon-apigateway-integration = { type = "HTTP_PROXY", httpMethod = "GET", uri = "https://example.com", payloadFormatVersion = "1.0" } }
      }
    }
  }
}

resource "aws_dynamodb_table" "indexed" {
  name             = "indexed"
  hash_key         = "id"
  billing_mode     = "PAY_PER_REQUEST"
  table_class      = var.round == 2 ? "STANDARD_INFREQUENT_ACCESS" : "STANDARD"
  stream_enabled   = var.round < 3
  stream_view_type = ["KEYS_ONLY", "NEW_IMAGE", null][var.round - 1]
  tags             = local.tags
  dynamic "attribute" {
    for_each = concat(["id"], keys(local.indexes))
    content {
      name = attribute.value
      type = "S"
    }
  }
  dynamic "global_secondary_index" {
    for_each = local.indexes
    content {
      name            = "by-${global_secondary_index.key}"
      hash_key        = global_secondary_index.key
      projection_type = global_secondary_index.value
    }
  }
  ttl {
    attribute_name = "expires"
    enabled        = var.round < 3
  }
  point_in_time_recovery {
    enabled                 = var.round < 3
    recovery_period_in_days = [null, 7, null][var.round - 1]
  }
  server_side_encryption { enabled = var.round == 2 }
  on_demand_throughput { max_read_request_units = var.round * 10 }
}

resource "aws_dynamodb_table" "provisioned" {
  name           = "provisioned"
  hash_key       = "id"
  range_key      = "at"
  billing_mode   = var.round == 3 ? "PAY_PER_REQUEST" : "PROVISIONED"
  read_capacity  = var.round == 3 ? null : var.round
  write_capacity = var.round == 3 ? null : 1
  dynamic "attribute" {
    for_each = ["id", "at", "size"]
    content {
      name = attribute.value
      type = "N"
    }
  }
  local_secondary_index {
    name            = "local"
    range_key       = "size"
    projection_type = "KEYS_ONLY"
  }
  global_secondary_index {
    name            = "global"
    hash_key        = "size"
    projection_type = "ALL"
    read_capacity   = var.round == 3 ? null : var.round
    write_capacity  = var.round == 3 ? null : 1
  }
}

resource "aws_sqs_queue" "jobs" { name = "jobs" }

# Its delete waits until the queue shows no policy.
resource "aws_sqs_queue_policy" "jobs" {
  queue_url = aws_sqs_queue.jobs.url
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Principal = { Service = "events.amazonaws.com" }, Action = "sqs:SendMessage", Resource = aws_sqs_queue.jobs.arn }]
  })
}

resource "aws_cloudwatch_event_bus" "this" {
  name        = "same"
  description = var.round == 3 ? null : "Round ${var.round}"
  tags        = merge(local.tags, { kind = "bus" })
  dead_letter_config { arn = aws_sqs_queue.jobs.arn }
  log_config {
    level          = var.round == 1 ? "INFO" : "ERROR"
    include_detail = "FULL"
  }
}

resource "aws_cloudwatch_event_rule" "this" {
  name           = "same"
  event_bus_name = aws_cloudwatch_event_bus.this.name
  event_pattern  = jsonencode({ source = ["round-${var.round}"] })
  state          = var.round == 2 ? "DISABLED" : "ENABLED"
  tags           = local.tags
}

resource "aws_cloudwatch_event_target" "this" {
  rule           = aws_cloudwatch_event_rule.this.name
  event_bus_name = aws_cloudwatch_event_bus.this.name
  target_id      = "queue"
  arn            = aws_sqs_queue.jobs.arn
  input          = jsonencode({ round = var.round })
  retry_policy {
    maximum_retry_attempts       = var.round
    maximum_event_age_in_seconds = 60
  }
}

resource "aws_api_gateway_rest_api" "patched" {
  name                         = "patched-${var.round}"
  description                  = "Round ${var.round}"
  api_key_source               = var.round == 2 ? "AUTHORIZER" : "HEADER"
  binary_media_types           = ["image/round-${var.round}", "*/*"]
  minimum_compression_size     = ["0", "10", "-1"][var.round - 1]
  disable_execute_api_endpoint = var.round == 2
  policy                       = local.policy
  tags                         = local.tags
  endpoint_configuration {
    types            = [var.round == 1 ? "REGIONAL" : "PRIVATE"]
    ip_address_type  = var.round == 1 ? "ipv4" : "dualstack"
    vpc_endpoint_ids = var.round == 1 ? null : ["vpce-${var.round}"]
  }
}

resource "aws_api_gateway_rest_api" "imported" {
  for_each          = { overwrite = { swagger = "2.0" }, merge = { openapi = "3.0.1" } }
  name              = each.key
  put_rest_api_mode = each.key
  body              = jsonencode(merge(each.value, local.definition))
}

resource "aws_apigatewayv2_api" "http" {
  name            = "http-${var.round}"
  protocol_type   = "HTTP"
  description     = var.round == 3 ? null : "Round ${var.round}"
  ip_address_type = var.round == 2 ? "dualstack" : "ipv4"
  tags            = local.tags
  dynamic "cors_configuration" {
    for_each = var.round < 3 ? [var.round] : []
    content {
      allow_origins = ["https://example.com"]
      max_age       = cors_configuration.value
    }
  }
}

resource "aws_apigatewayv2_api" "imported" {
  name          = local.definition.info.title # the provider lets the body's values win
  version       = local.definition.info.version
  description   = local.definition.info.description
  protocol_type = "HTTP"
  body          = jsonencode(merge({ openapi = "3.0.1" }, local.definition))
}

# These services have no file.

resource "aws_secretsmanager_secret" "this" {
  name                    = "secret"
  description             = "Round ${var.round}"
  recovery_window_in_days = 0
  tags                    = local.tags
}

resource "aws_scheduler_schedule" "this" {
  name                = "schedule"
  schedule_expression = "rate(${var.round + 1} hours)"
  flexible_time_window { mode = "OFF" }
  target {
    arn      = aws_sqs_queue.jobs.arn
    role_arn = "arn:aws:iam::123456789012:role/scheduler"
  }
}
