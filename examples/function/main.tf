# A new project and its first function, in one apply and with no sleep.
# Zip the code first: (cd code && zip -r ../code.zip .)

variable "name" {
  description = "Id of the new project, and the name of its bucket and function."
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
  description = "Where the bucket and the function are."
  type        = string
  default     = "us-central1"
}

resource "google_project" "app" {
  project_id      = var.name
  name            = "Greeter"
  org_id          = var.org_id
  billing_account = var.billing_account
  deletion_policy = "DELETE"
}

resource "google_project_service" "api" {
  for_each = toset(["cloudbuild.googleapis.com", "cloudfunctions.googleapis.com"])

  project = google_project.app.project_id
  service = each.key
}

resource "google_storage_bucket" "code" {
  project                     = google_project.app.project_id
  name                        = var.name
  location                    = var.google_region
  uniform_bucket_level_access = true
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "${path.module}/code.zip"
}

resource "google_cloudfunctions_function" "greet" {
  project               = google_project.app.project_id
  region                = var.google_region
  name                  = var.name
  runtime               = "python312"
  entry_point           = "greet"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = google_storage_bucket_object.code.name

  depends_on = [google_project_service.api]
}

output "status" {
  value = google_cloudfunctions_function.greet.status
}

output "version" {
  value = google_cloudfunctions_function.greet.version_id
}

output "url" {
  value = google_cloudfunctions_function.greet.https_trigger_url
}
