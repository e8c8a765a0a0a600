resource "google_project" "this" {
  project_id          = var.name
  name                = "Orders and returns"
  org_id              = var.org_id
  billing_account     = var.billing_account
  auto_create_network = false
  deletion_policy     = "DELETE"

  labels = {
    stage = "test"
  }
}
