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
  ack_deadline_seconds       = 40
  message_retention_duration = "2400s"
  retain_acked_messages      = false
  filter                     = "attributes.kind = \"order\""
  enable_message_ordering    = true
  deletion_policy            = "DELETE"

  labels = {
    team = "billing"
  }

  expiration_policy {
    ttl = ""
  }

  retry_policy {
    minimum_backoff = "5s"
    maximum_backoff = "300s"
  }

  dead_letter_policy {
    dead_letter_topic     = google_pubsub_topic.failed.id
    max_delivery_attempts = 20
  }

  cloud_storage_config {
    bucket                   = "orders-archive"
    filename_prefix          = "orders/"
    filename_suffix          = ".avro"
    filename_datetime_format = "YYYY-MM-DD/hh_mm_ssZ"
    max_duration             = "120s"
    max_bytes                = 1000000
    max_messages             = 1000

    avro_config {
      write_metadata = true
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
