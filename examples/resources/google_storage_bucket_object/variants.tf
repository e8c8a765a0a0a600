resource "google_storage_bucket" "retaining" {
  name                    = "${var.name}-retaining"
  location                = "US"
  enable_object_retention = true
}

resource "google_storage_bucket_object" "own_key" {
  customer_encryption {
    encryption_algorithm = "AES256"
    encryption_key       = base64encode("a key of thirty-two characters..")
  }
}

resource "google_storage_bucket_object" "retained" {
  bucket = google_storage_bucket.retaining.name
  name   = var.name # it cannot be deleted

  retention {
    mode              = "Unlocked"
    retain_until_time = "2040-01-01T00:00:00Z"
  }
}
