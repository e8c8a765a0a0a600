resource "google_storage_bucket" "dual_region" {
  rpo = "ASYNC_TURBO"

  custom_placement_config {
    data_locations = ["US-EAST1", "US-WEST1"]
  }

  autoclass {
    enabled                = true
    terminal_storage_class = "ARCHIVE"
  }

  retention_policy {
    retention_period = 60
  }

  encryption {
    google_managed_encryption_enforcement_config {
      restriction_mode = "NotRestricted"
    }

    customer_managed_encryption_enforcement_config {
      restriction_mode = "FullyRestricted"
    }
  }
}

resource "google_storage_bucket" "folders" {
  uniform_bucket_level_access = true

  hierarchical_namespace {
    enabled = true
  }
}
