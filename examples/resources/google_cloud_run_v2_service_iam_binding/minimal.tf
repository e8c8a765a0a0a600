resource "google_cloud_run_v2_service" "api" {
  name                = var.name
  location            = var.google_region
  deletion_protection = false

  template {
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
    }
  }
}

resource "google_service_account" "caller" {
  account_id = var.name
}

resource "google_cloud_run_v2_service_iam_binding" "this" {
  name     = google_cloud_run_v2_service.api.name
  location = google_cloud_run_v2_service.api.location
  role     = "roles/run.invoker"
  members  = [google_service_account.caller.member]
}
