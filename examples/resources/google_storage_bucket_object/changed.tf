resource "google_storage_bucket" "files" {
  name     = var.name
  location = "US"
}

resource "google_storage_bucket_object" "this" {
  bucket              = google_storage_bucket.files.name
  name                = "reports/summary.txt"
  content             = "All is still well."
  source_md5hash      = base64encode("second")
  content_type        = "text/plain"
  cache_control       = "no-store"
  content_disposition = "attachment"
  content_encoding    = "identity"
  content_language    = "en"
  storage_class       = "NEARLINE"
  temporary_hold      = false
  event_based_hold    = false
  deletion_policy     = "DELETE"

  metadata = {
    author = "reports"
  }

  contexts {
    custom {
      key   = "stage"
      value = "final"
    }
  }
}
