resource "google_cloud_scheduler_job" "app_engine_http_target" {
  http_target = null

  app_engine_http_target {
    relative_uri = "/first"
    body         = "Zmlyc3Q="
    http_method  = "POST"

    headers = {
      team = "first"
    }

    app_engine_routing {
      instance = "first"
      service  = "first"
      version  = "first"
    }
  }
}

resource "google_cloud_scheduler_job" "oidc_token" {
  http_target {
    uri         = "https://example.com/first"
    body        = "Zmlyc3Q="
    http_method = "POST"

    headers = {
      team = "first"
    }

    oidc_token {
      service_account_email = "first@${var.google_project}.iam.gserviceaccount.com"
      audience              = "first"
    }
  }
}

resource "google_cloud_scheduler_job" "pubsub_target" {
  http_target = null

  pubsub_target {
    topic_name = "projects/${var.google_project}/topics/first"
    data       = "Zmlyc3Q="

    attributes = {
      team = "first"
    }
  }
}
