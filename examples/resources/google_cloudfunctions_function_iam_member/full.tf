resource "google_storage_bucket" "code" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "${path.module}/code.zip"
}

resource "google_cloudfunctions_function" "hello" {
  name                  = var.name
  runtime               = "python312"
  entry_point           = "hello"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = google_storage_bucket_object.code.name
}

resource "google_service_account" "runner" {
  account_id = var.name
}

resource "google_cloudfunctions_function_iam_member" "this" {
  project        = google_cloudfunctions_function.hello.project
  region         = google_cloudfunctions_function.hello.region
  cloud_function = google_cloudfunctions_function.hello.name
  role           = "roles/cloudfunctions.invoker"
  member         = google_service_account.runner.member
}
