terraform {
  required_providers {
    google = { source = "hashicorp/google" }
  }
}

resource "google_storage_bucket" "code" {
  name     = "greeter-code"
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "code.zip"
}

resource "google_cloudfunctions_function" "greet" {
  name                  = "greet"
  runtime               = "python312"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = google_storage_bucket_object.code.name
}
