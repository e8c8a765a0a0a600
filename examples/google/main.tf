# An order service in a new project: each message on a topic calls a function, which files it in a bucket.
# It applies once, with no sleep. Zip the code first: (cd code && zip -r ../code.zip .)

variable "name" {
  description = "Id of the new project, and the start of its buckets' names."
  type        = string
}

variable "org_id" {
  description = "Number of the organization for the project."
  type        = string
}

variable "billing_account" {
  description = "Id of the billing account that pays for it."
  type        = string
}

variable "google_region" {
  description = "Where the buckets and the function are."
  type        = string
  default     = "us-central1"
}

resource "google_project" "orders" {
  project_id      = var.name
  name            = "Orders"
  org_id          = var.org_id
  billing_account = var.billing_account
  deletion_policy = "DELETE"
}

resource "google_project_service" "api" {
  for_each = toset(["cloudbuild", "cloudfunctions", "eventarc", "pubsub", "run"])

  project = google_project.orders.project_id
  service = "${each.key}.googleapis.com"
}

resource "google_service_account" "clerk" {
  project      = google_project.orders.project_id
  account_id   = "order-clerk"
  display_name = "Builds and runs the function"
}

resource "google_project_iam_member" "clerk" {
  for_each = toset(["roles/cloudbuild.builds.builder", "roles/eventarc.eventReceiver", "roles/run.invoker"])

  project = google_project.orders.project_id
  role    = each.key
  member  = google_service_account.clerk.member
}

resource "google_pubsub_topic" "orders" {
  project = google_project.orders.project_id
  name    = "orders"

  depends_on = [google_project_service.api]
}

resource "google_pubsub_subscription" "audit" {
  project               = google_project.orders.project_id
  name                  = "audit"
  topic                 = google_pubsub_topic.orders.id
  retain_acked_messages = true

  expiration_policy {
    ttl = ""
  }
}

resource "google_storage_bucket" "receipts" {
  project                     = google_project.orders.project_id
  name                        = "${var.name}-receipts"
  location                    = var.google_region
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"

  lifecycle_rule {
    action {
      type          = "SetStorageClass"
      storage_class = "ARCHIVE"
    }

    condition {
      age = 90
    }
  }
}

resource "google_storage_bucket_iam_member" "clerk" {
  bucket = google_storage_bucket.receipts.name
  role   = "roles/storage.objectUser"
  member = google_service_account.clerk.member
}

resource "google_storage_bucket" "code" {
  project                     = google_project.orders.project_id
  name                        = "${var.name}-code"
  location                    = var.google_region
  uniform_bucket_level_access = true
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "${path.module}/code.zip"
}

resource "google_cloudfunctions2_function" "file_order" {
  project  = google_project.orders.project_id
  name     = "file-order"
  location = var.google_region

  build_config {
    runtime         = "python313"
    entry_point     = "file_order"
    service_account = google_service_account.clerk.id

    source {
      storage_source {
        bucket = google_storage_bucket.code.name
        object = google_storage_bucket_object.code.name
      }
    }
  }

  service_config {
    max_instance_count    = 5
    ingress_settings      = "ALLOW_INTERNAL_ONLY"
    service_account_email = google_service_account.clerk.email
    environment_variables = { RECEIPTS = google_storage_bucket.receipts.name }
  }

  event_trigger {
    event_type            = "google.cloud.pubsub.topic.v1.messagePublished"
    pubsub_topic          = google_pubsub_topic.orders.id
    service_account_email = google_service_account.clerk.email
    retry_policy          = "RETRY_POLICY_RETRY"
  }

  depends_on = [google_project_iam_member.clerk, google_storage_bucket_iam_member.clerk]
}

output "state" {
  value = google_cloudfunctions2_function.file_order.state
}

output "topic" {
  value = google_pubsub_topic.orders.id
}
