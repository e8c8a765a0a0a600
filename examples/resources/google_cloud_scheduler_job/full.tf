resource "google_cloud_scheduler_job" "this" {
  name             = var.name
  attempt_deadline = "60s"
  deletion_policy  = "DELETE"
  description      = "first"
  paused           = true
  project          = var.google_project
  region           = var.google_region
  schedule         = "0 1 * * *"
  time_zone        = "Europe/Paris"

  http_target {
    uri         = "https://example.com/first"
    body        = "Zmlyc3Q="
    http_method = "POST"

    headers = {
      team = "first"
    }

    oauth_token {
      service_account_email = "first@${var.google_project}.iam.gserviceaccount.com"
      scope                 = "https://www.googleapis.com/auth/pubsub"
    }
  }

  retry_config {
    max_backoff_duration = "60s"
    max_doublings        = 1
    max_retry_duration   = "60s"
    min_backoff_duration = "60s"
    retry_count          = 1
  }
}
