resource "google_storage_bucket" "this" {
  name                        = var.name
  project                     = var.google_project
  location                    = "US"
  storage_class               = "NEARLINE"
  uniform_bucket_level_access = true
  force_destroy               = true
  deletion_policy             = "DELETE"

  labels = {
    team  = "orders"
    stage = "test"
  }

  versioning {
    enabled = true
  }
}
