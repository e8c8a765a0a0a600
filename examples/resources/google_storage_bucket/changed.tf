resource "google_storage_bucket" "this" {
  name                        = var.name
  project                     = var.google_project
  location                    = "US"
  storage_class               = "COLDLINE"
  uniform_bucket_level_access = false
  force_destroy               = true
  deletion_policy             = "DELETE"

  labels = {
    team = "billing"
  }

  versioning {
    enabled = false
  }
}
