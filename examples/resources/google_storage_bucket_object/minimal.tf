resource "google_storage_bucket" "files" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "this" {
  bucket = google_storage_bucket.files.name
  name   = "code.zip"
  source = "${path.module}/code.zip"
}
