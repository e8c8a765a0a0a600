resource "google_pubsub_topic" "orders" {
  name = var.name
}

resource "google_pubsub_topic" "failed" {
  name = "${var.name}-failed"
}

resource "google_pubsub_subscription" "this" {
  name                       = var.name
  project                    = var.google_project
  topic                      = google_pubsub_topic.orders.id
  ack_deadline_seconds       = 20
  message_retention_duration = "1200s"
  retain_acked_messages      = true
  filter                     = "attributes.kind = \"order\""
  enable_message_ordering    = true
  deletion_policy            = "DELETE"

  labels = {
    team  = "orders"
    stage = "test"
  }

  expiration_policy {
    ttl = "172800s"
  }

  retry_policy {
    minimum_backoff = "1.500s"
    maximum_backoff = "300s"
  }

  dead_letter_policy {
    dead_letter_topic     = google_pubsub_topic.failed.id
    max_delivery_attempts = 10
  }

  push_config {
    push_endpoint = "https://example.com/orders"

    no_wrapper {
      write_metadata = true
    }

    oidc_token {
      service_account_email = "push@${var.google_project}.iam.gserviceaccount.com"
      audience              = "orders"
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
