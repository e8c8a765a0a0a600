resource "google_pubsub_topic" "from_msk" {
  ingestion_data_source_settings {
    aws_msk {
      cluster_arn         = "arn:aws:kafka:us-east-1:111122223333:cluster/clicks/1"
      topic               = "clicks"
      aws_role_arn        = "arn:aws:iam::111122223333:role/ingest"
      gcp_service_account = "ingest@${var.google_project}.iam.gserviceaccount.com"
    }
  }
}

resource "google_pubsub_topic" "from_event_hubs" {
  ingestion_data_source_settings {
    azure_event_hubs {
      subscription_id     = "subscription"
      resource_group      = "shop"
      namespace           = "events"
      event_hub           = "clicks"
      tenant_id           = "tenant"
      client_id           = "client"
      gcp_service_account = "ingest@${var.google_project}.iam.gserviceaccount.com"
    }
  }
}

resource "google_pubsub_topic" "from_confluent" {
  ingestion_data_source_settings {
    confluent_cloud {
      bootstrap_server    = "kafka.example.com:9092"
      cluster_id          = "cluster"
      topic               = "clicks"
      identity_pool_id    = "pool"
      gcp_service_account = "ingest@${var.google_project}.iam.gserviceaccount.com"
    }
  }
}
