resource "google_pubsub_topic" "this" {
  name                       = var.name
  project                    = var.google_project
  kms_key_name               = "projects/${var.google_project}/locations/us-central1/keyRings/main/cryptoKeys/first"
  message_retention_duration = "3600s"
  deletion_policy            = "DELETE"

  labels = {
    team  = "orders"
    stage = "test"
  }

  message_storage_policy {
    allowed_persistence_regions = ["us-east1", "us-central1"]
    enforce_in_transit          = true
  }

  schema_settings {
    schema   = "projects/${var.google_project}/schemas/order"
    encoding = "JSON"
  }

  ingestion_data_source_settings {
    cloud_storage {
      bucket                     = "orders-inbox"
      match_glob                 = "**.txt"
      minimum_object_create_time = "2025-01-01T00:00:00Z"

      text_format {
        delimiter = ";"
      }
    }

    platform_logs_settings {
      severity = "WARNING"
    }
  }

  message_transforms {
    disabled = false

    javascript_udf {
      function_name = "keep"
      code          = "function keep(message) { return message }"
    }
  }

  message_transforms {
    ai_inference {
      endpoint = "projects/${var.google_project}/locations/us-central1/endpoints/1"

      unstructured_inference {
        parameters = { tone = "plain" }
      }
    }
  }
}
