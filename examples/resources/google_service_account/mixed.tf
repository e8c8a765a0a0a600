resource "google_project" "new" {
  project_id      = var.name
  name            = "Orders"
  org_id          = var.org_id
  deletion_policy = "DELETE"
}

resource "google_service_account" "this" {
  project    = google_project.new.project_id
  account_id = var.name
}
