resource "google_project" "this" {
  project_id      = var.name
  name            = "Orders"
  org_id          = var.org_id
  deletion_policy = "DELETE"
}
