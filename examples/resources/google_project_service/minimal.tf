resource "google_project_service" "this" {
  service            = "cloudscheduler.googleapis.com"
  disable_on_destroy = true
}
