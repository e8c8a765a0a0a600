resource "google_secret_manager_secret" "own_key" {
  replication {
    auto {
      customer_managed_encryption {
        kms_key_name = "projects/${var.google_project}/locations/global/keyRings/shop/cryptoKeys/secrets"
      }
    }
  }
}

resource "google_secret_manager_secret" "regional_key" {
  replication {
    user_managed {
      replicas {
        location = var.google_region

        customer_managed_encryption {
          kms_key_name = "projects/${var.google_project}/locations/${var.google_region}/keyRings/shop/cryptoKeys/secrets"
        }
      }
    }
  }
}
