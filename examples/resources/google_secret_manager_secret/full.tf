# Secret Manager's service agent needs roles/pubsub.publisher on this topic.
resource "google_pubsub_topic" "changes" {
  name = var.name
}

resource "google_secret_manager_secret" "this" {
  project             = var.google_project
  secret_id           = var.name
  labels              = { team = "shop", stage = "test" }
  annotations         = { owner = "Shop team", ticket = "7" }
  ttl                 = "864000s"
  version_destroy_ttl = "86400s"
  deletion_protection = false
  deletion_policy     = "DELETE"

  replication {
    user_managed {
      replicas {
        location = var.google_region
      }
      replicas {
        location = "europe-north1"
      }
    }
  }

  topics {
    name = google_pubsub_topic.changes.id
  }

  rotation {
    next_rotation_time = "2090-01-01T00:00:00Z"
    rotation_period    = "2592000s"
  }
}
