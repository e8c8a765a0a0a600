resource "google_cloud_scheduler_job" "this" {
  name             = var.name
  attempt_deadline = "120s"
  deletion_policy  = "DELETE"
  description      = "second"
  paused           = false
  project          = var.google_project
  region           = var.google_region
  schedule         = "0 2 * * *"
  time_zone        = "Asia/Tokyo"

  http_target {
    uri         = "https://example.com/second"
    body        = "c2Vjb25k"
    http_method = "PUT"

    headers = {
      team = "second"
    }

    oauth_token {
      service_account_email = "second@${var.google_project}.iam.gserviceaccount.com"
      scope                 = "https://www.googleapis.com/auth/datastore"
    }
  }

  retry_config {
    max_backoff_duration = "120s"
    max_doublings        = 2
    max_retry_duration   = "120s"
    min_backoff_duration = "120s"
    retry_count          = 2
  }
}
