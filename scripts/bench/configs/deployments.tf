variable "durations" {
  type = set(string)
}

resource "google_storage_bucket" "code" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "code" {
  bucket = google_storage_bucket.code.name
  name   = "code.zip"
  source = "code.zip"
}

resource "google_cloudfunctions_function" "this" {
  for_each              = var.durations
  name                  = "takes-${each.key}-ms"
  runtime               = "python312"
  trigger_http          = true
  source_archive_bucket = google_storage_bucket.code.name
  source_archive_object = google_storage_bucket_object.code.name
}
