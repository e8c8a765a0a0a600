resource "google_storage_bucket" "code" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "${path.module}/code.zip"
}

resource "google_pubsub_topic" "orders" {
  name = var.name
}

resource "google_cloudfunctions2_function" "this" {
  name            = var.name
  project         = var.google_project
  location        = var.google_region
  description     = "Handles orders"
  kms_key_name    = "projects/${var.google_project}/locations/us-central1/keyRings/main/cryptoKeys/code"
  deletion_policy = "DELETE"

  labels = {
    team  = "orders"
    stage = "test"
  }

  build_config {
    runtime               = "python312"
    entry_point           = "handler"
    service_account       = "projects/${var.google_project}/serviceAccounts/${var.google_project}@appspot.gserviceaccount.com"
    worker_pool           = "projects/${var.google_project}/locations/${var.google_region}/workerPools/builds"
    docker_repository     = "projects/${var.google_project}/locations/${var.google_region}/repositories/images"
    environment_variables = { PIP_QUIET = "1" }

    on_deploy_update_policy {}

    source {
      storage_source {
        bucket = google_storage_bucket.code.name
        object = google_storage_bucket_object.code.name
      }
    }
  }

  service_config {
    available_memory                 = "512M"
    available_cpu                    = "1"
    timeout_seconds                  = 30
    min_instance_count               = 1
    max_instance_count               = 3
    max_instance_request_concurrency = 4
    environment_variables            = { STAGE = "test" }
    service_account_email            = "${var.google_project}@appspot.gserviceaccount.com"
    ingress_settings                 = "ALLOW_INTERNAL_ONLY"
    all_traffic_on_latest_revision   = true
    binary_authorization_policy      = "default"
    vpc_connector                    = "projects/${var.google_project}/locations/${var.google_region}/connectors/main"
    vpc_connector_egress_settings    = "ALL_TRAFFIC"

    secret_environment_variables {
      key        = "API_KEY"
      project_id = var.google_project
      secret     = "api-key"
      version    = "latest"
    }

    secret_volumes {
      mount_path = "/keys"
      project_id = var.google_project
      secret     = "signing-key"

      versions {
        path    = "current"
        version = "1"
      }
    }
  }

  event_trigger {
    event_type            = "google.cloud.pubsub.topic.v1.messagePublished"
    pubsub_topic          = google_pubsub_topic.orders.id
    trigger_region        = var.google_region
    service_account_email = "${var.google_project}@appspot.gserviceaccount.com"
    retry_policy          = "RETRY_POLICY_RETRY"
  }
}
