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
  description     = "Handles invoices"
  kms_key_name    = "projects/${var.google_project}/locations/us-central1/keyRings/main/cryptoKeys/code"
  deletion_policy = "DELETE"

  labels = {
    team = "billing"
  }

  build_config {
    runtime               = "python313"
    entry_point           = "handler"
    service_account       = "projects/${var.google_project}/serviceAccounts/${var.google_project}@appspot.gserviceaccount.com"
    worker_pool           = "projects/${var.google_project}/locations/${var.google_region}/workerPools/builds"
    docker_repository     = "projects/${var.google_project}/locations/${var.google_region}/repositories/images"
    environment_variables = { PIP_QUIET = "2" }

    on_deploy_update_policy {}

    source {
      storage_source {
        bucket = google_storage_bucket.code.name
        object = google_storage_bucket_object.code.name
      }
    }
  }

  service_config {
    available_memory                 = "1Gi"
    available_cpu                    = "1"
    timeout_seconds                  = 90
    min_instance_count               = 0
    max_instance_count               = 5
    max_instance_request_concurrency = 8
    environment_variables            = { TIER = "test" }
    service_account_email            = "${var.google_project}@appspot.gserviceaccount.com"
    ingress_settings                 = "ALLOW_INTERNAL_AND_GCLB"
    all_traffic_on_latest_revision   = false
    binary_authorization_policy      = "default"
    direct_vpc_egress                = "VPC_EGRESS_ALL_TRAFFIC"

    direct_vpc_network_interface {
      network    = "default"
      subnetwork = "default"
      tags       = ["orders"]
    }

    secret_environment_variables {
      key        = "API_KEY"
      project_id = var.google_project
      secret     = "api-key"
      version    = "2"
    }

    secret_volumes {
      mount_path = "/keys"
      project_id = var.google_project
      secret     = "signing-key"

      versions {
        path    = "current"
        version = "2"
      }
    }
  }

  event_trigger {
    event_type            = "google.cloud.pubsub.topic.v1.messagePublished"
    pubsub_topic          = google_pubsub_topic.orders.id
    trigger_region        = var.google_region
    service_account_email = "${var.google_project}@appspot.gserviceaccount.com"
    retry_policy          = "RETRY_POLICY_DO_NOT_RETRY"
  }
}
