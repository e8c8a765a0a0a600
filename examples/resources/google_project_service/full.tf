resource "google_project_service" "this" {
  project                    = var.google_project
  service                    = "cloudscheduler.googleapis.com"
  disable_on_destroy         = true
  disable_dependent_services = true
  deletion_policy            = "DELETE"
}
