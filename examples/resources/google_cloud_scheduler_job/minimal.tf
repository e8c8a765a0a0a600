resource "google_cloud_scheduler_job" "this" {
  name     = var.name
  schedule = "0 1 * * *"

  http_target {
    uri         = "https://example.com/first"
    http_method = "POST"
  }
}
