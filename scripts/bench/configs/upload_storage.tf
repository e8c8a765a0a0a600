resource "google_storage_bucket" "this" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "this" {
  bucket = google_storage_bucket.this.name
  name   = "large.zip"
  source = "large.zip"
}
