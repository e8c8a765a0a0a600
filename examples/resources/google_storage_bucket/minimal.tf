resource "google_storage_bucket" "this" {
  name     = var.name
  location = "US"
}
