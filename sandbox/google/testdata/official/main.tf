# Every kind of object that the sandbox serves, for the official provider. The second round changes most of them.
terraform {
  required_providers {
    google = { source = "hashicorp/google" }
  }
}

variable "round" { type = number }
variable "folder" { type = string }
variable "billing_account" { type = string }

provider "google" {
  poll_interval = "1s"
  batching { send_after = "0.2s" }
}

locals {
  labels = { "round-${var.round}" = "yes" }
  second = var.round == 2 ? [true] : []
}

resource "google_project" "new" {
  project_id          = "official-new"
  name                = "Round ${var.round}"
  folder_id           = var.folder
  billing_account     = var.billing_account
  auto_create_network = false
  deletion_policy     = "DELETE"
  labels              = local.labels
}

resource "google_project_service" "new" {
  for_each           = toset(["cloudfunctions", "secretmanager"])
  project            = google_project.new.project_id
  service            = "${each.key}.googleapis.com"
  disable_on_destroy = true
}

data "google_project" "ready" {}

resource "google_storage_bucket" "plain" {
  name          = "official-plain"
  location      = "us-central1"
  force_destroy = true
}

resource "google_storage_bucket" "full" {
  name                        = "official-full"
  location                    = "eu"
  force_destroy               = true
  uniform_bucket_level_access = true
  enable_object_retention     = true
  labels                      = local.labels

  versioning { enabled = true }
  autoclass { enabled = var.round == 1 }
  soft_delete_policy { retention_duration_seconds = var.round == 1 ? 0 : 864000 }
  cors {
    origin          = ["https://example.com"]
    method          = ["GET"]
    max_age_seconds = var.round
  }
  lifecycle_rule {
    action { type = "Delete" }
    condition { age = var.round }
  }
  dynamic "logging" {
    for_each = var.round == 1 ? [true] : []
    content { log_bucket = google_storage_bucket.plain.name }
  }
  dynamic "website" {
    for_each = local.second
    content { main_page_suffix = "index.html" }
  }
}

resource "google_storage_bucket_object" "code" {
  bucket  = google_storage_bucket.plain.name
  name    = "código/round ${var.round}.zip"
  content = "round ${var.round}"
}

resource "google_storage_bucket_object" "held" {
  bucket           = google_storage_bucket.full.name
  name             = "held"
  content          = "held"
  content_encoding = "gzip"
  temporary_hold   = var.round == 1
  metadata         = { owner = "tests" }
}

resource "google_service_account" "runner" {
  account_id   = "official-runner"
  display_name = "Round ${var.round}"
}

resource "google_project_iam_member" "runner" {
  project = data.google_project.ready.project_id
  role    = "roles/viewer"
  member  = google_service_account.runner.member
  condition {
    title      = "soon"
    expression = "request.time < timestamp('2099-01-01T00:00:00Z')"
  }
}

resource "google_storage_bucket_iam_member" "runner" {
  bucket = google_storage_bucket.full.name
  role   = "roles/storage.objectViewer"
  member = google_service_account.runner.member
}

resource "google_cloudfunctions_function" "http" {
  name                  = "official_http"
  runtime               = "python312"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.plain.name
  source_archive_object = google_storage_bucket_object.code.name
}

resource "google_cloudfunctions_function" "event" {
  name                  = "official-event"
  runtime               = "python312"
  entry_point           = "handle"
  available_memory_mb   = 256 * var.round
  timeout               = 30 * var.round
  service_account_email = google_service_account.runner.email
  environment_variables = { ROUND = var.round }
  labels                = local.labels
  source_archive_bucket = google_storage_bucket.plain.name
  source_archive_object = google_storage_bucket_object.code.name

  event_trigger {
    event_type = "google.pubsub.topic.publish"
    resource   = google_pubsub_topic.events.name
    failure_policy { retry = var.round == 1 }
  }
  secret_environment_variables {
    key     = "KEY"
    secret  = google_secret_manager_secret.key.secret_id
    version = "latest"
  }
  dynamic "on_deploy_update_policy" {
    for_each = local.second
    content {}
  }
}

resource "google_cloudfunctions_function_iam_member" "public" {
  cloud_function = google_cloudfunctions_function.http.name
  role           = "roles/cloudfunctions.invoker"
  member         = "allUsers"
}

resource "google_cloudfunctions2_function" "event" {
  name     = "official-second"
  location = "us-central1"
  labels   = local.labels

  build_config {
    runtime     = "python312"
    entry_point = "handle"
    source {
      storage_source {
        bucket = google_storage_bucket.plain.name
        object = google_storage_bucket_object.code.name
      }
    }
  }
  service_config {
    max_instance_count    = var.round
    environment_variables = { ROUND = var.round }
  }
  event_trigger {
    event_type   = "google.cloud.pubsub.topic.v1.messagePublished"
    pubsub_topic = google_pubsub_topic.events.id
    retry_policy = "RETRY_POLICY_RETRY"
  }
}

resource "google_pubsub_topic" "events" {
  name                       = "official-events"
  labels                     = local.labels
  message_retention_duration = "${var.round * 3600}s"
  message_storage_policy { allowed_persistence_regions = ["us-east1", "europe-west1"] }
}

resource "google_pubsub_subscription" "pull" {
  name  = "official-pull"
  topic = google_pubsub_topic.events.name
}

resource "google_pubsub_subscription" "push" {
  name                 = "official-push"
  topic                = google_pubsub_topic.events.id
  ack_deadline_seconds = 20 * var.round

  push_config { push_endpoint = "https://example.com/${var.round}" }
  expiration_policy { ttl = "" }
  retry_policy { minimum_backoff = "1.5s" }
}

resource "google_secret_manager_secret" "key" {
  secret_id   = "official-key"
  labels      = local.labels
  annotations = { round = var.round }
  ttl         = "${var.round * 86400}s"
  replication {
    auto {}
  }
}

resource "google_secret_manager_secret_version" "key" {
  secret      = google_secret_manager_secret.key.id
  secret_data = "not a secret"
  enabled     = var.round == 1
}
