resource "google_storage_bucket" "code" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "${path.module}/code.zip"
}

resource "google_cloudfunctions_function" "this" {
  name                  = var.name
  project               = var.google_project
  region                = var.google_region
  description           = "Handles each order."
  runtime               = "python313"
  entry_point           = "handle"
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = google_storage_bucket_object.code.name
  deletion_policy       = "DELETE"

  available_memory_mb = 1024
  timeout             = 30
  min_instances       = 0
  max_instances       = 9

  ingress_settings              = "ALLOW_ALL"
  vpc_connector                 = "projects/${var.google_project}/locations/${var.google_region}/connectors/main"
  vpc_connector_egress_settings = "PRIVATE_RANGES_ONLY"

  build_worker_pool = "projects/${var.google_project}/locations/${var.google_region}/workerPools/large"
  docker_registry   = "ARTIFACT_REGISTRY"
  docker_repository = "projects/${var.google_project}/locations/${var.google_region}/repositories/images"
  kms_key_name      = "projects/${var.google_project}/locations/${var.google_region}/keyRings/main/cryptoKeys/code"

  labels                      = { stage = "test" }
  environment_variables       = { LOG_LEVEL = "debug" }
  build_environment_variables = { PIP_NO_CACHE_DIR = "0" }

  event_trigger {
    event_type = "google.storage.object.finalize"
    resource   = google_storage_bucket.code.name

    failure_policy {
      retry = false
    }
  }

  secret_environment_variables {
    key     = "API_KEY"
    secret  = "api-key"
    version = "2"
  }

  secret_volumes {
    mount_path = "/secrets"
    secret     = "signing-key"

    versions {
      path    = "/current"
      version = "2"
    }
  }

  on_deploy_update_policy {}
}
