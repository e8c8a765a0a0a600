resource "aws_lambda_event_source_mapping" "stream" {
  event_source_arn               = "arn:aws:kinesis:${var.aws_region}:111122223333:stream/clicks"
  starting_position              = "LATEST"
  bisect_batch_on_function_error = true
  maximum_record_age_in_seconds  = 600
  maximum_retry_attempts         = 3
  parallelization_factor         = 2
  tumbling_window_in_seconds     = 30

  destination_config {
    on_failure {
      destination_arn = aws_sqs_queue.jobs.arn
    }
  }
}

resource "aws_lambda_event_source_mapping" "own_kafka" {
  event_source_arn  = null
  topics            = ["clicks"]
  starting_position = "LATEST"

  self_managed_event_source {
    endpoints = { KAFKA_BOOTSTRAP_SERVERS = "kafka.example.com:9092" }
  }

  source_access_configuration {
    type = "VPC_SUBNET"
    uri  = "subnet:subnet-1"
  }

  provisioned_poller_config {
    minimum_pollers   = 2
    maximum_pollers   = 5
    poller_group_name = "readers"
  }

  self_managed_kafka_event_source_config {
    consumer_group_id = "workers"

    schema_registry_config {
      schema_registry_uri = "https://schemas.example.com"
      event_record_format = "JSON"

      access_config {
        type = "BASIC_AUTH"
        uri  = "arn:aws:secretsmanager:${var.aws_region}:111122223333:secret:registry"
      }

      schema_validation_config {
        attribute = "VALUE"
      }
    }
  }
}

resource "aws_lambda_event_source_mapping" "msk" {
  event_source_arn  = "arn:aws:kafka:${var.aws_region}:111122223333:cluster/clicks/1"
  topics            = ["clicks"]
  starting_position = "LATEST"

  amazon_managed_kafka_event_source_config {
    consumer_group_id = "workers"

    schema_registry_config {
      schema_registry_uri = "https://schemas.example.com"
      event_record_format = "JSON"

      access_config {
        type = "BASIC_AUTH"
        uri  = "arn:aws:secretsmanager:${var.aws_region}:111122223333:secret:registry"
      }

      schema_validation_config {
        attribute = "VALUE"
      }
    }
  }
}

resource "aws_lambda_event_source_mapping" "documents" {
  event_source_arn  = "arn:aws:rds:${var.aws_region}:111122223333:cluster:orders"
  starting_position = "LATEST"

  document_db_event_source_config {
    database_name   = "shop"
    collection_name = "orders"
    full_document   = "UpdateLookup"
  }
}
