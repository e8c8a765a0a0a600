# Secret Manager's service agent needs roles/pubsub.publisher on this topic.
resource "google_pubsub_topic" "changes" {
  name = var.name
}

resource "google_secret_manager_secret" "this" {
  project             = var.google_project
  secret_id           = var.name
  labels              = { team = "sales" }
  annotations         = { owner = "Sales team" }
  expire_time         = "2099-01-01T00:00:00Z"
  version_destroy_ttl = "172800s"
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
    next_rotation_time = "2091-01-01T00:00:00Z"
    rotation_period    = "604800s"
  }
}
