resource "google_pubsub_topic" "this" {
  name                       = var.name
  project                    = var.google_project
  kms_key_name               = "projects/${var.google_project}/locations/us-central1/keyRings/main/cryptoKeys/second"
  message_retention_duration = "7200s"
  deletion_policy            = "DELETE"

  labels = {
    team = "billing"
  }

  message_storage_policy {
    allowed_persistence_regions = ["us-central1"]
    enforce_in_transit          = false
  }

  schema_settings {
    schema   = "projects/${var.google_project}/schemas/order"
    encoding = "BINARY"
  }

  ingestion_data_source_settings {
    aws_kinesis {
      stream_arn          = "arn:aws:kinesis:us-east-1:111111111111:stream/orders"
      consumer_arn        = "arn:aws:kinesis:us-east-1:111111111111:stream/orders/consumer/pubsub:1"
      aws_role_arn        = "arn:aws:iam::111111111111:role/pubsub"
      gcp_service_account = "ingest@${var.google_project}.iam.gserviceaccount.com"
    }

    platform_logs_settings {
      severity = "ERROR"
    }
  }

  message_transforms {
    disabled = true

    javascript_udf {
      function_name = "keep"
      code          = "function keep(message) { return message }"
    }
  }
}
