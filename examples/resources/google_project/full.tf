resource "google_project" "this" {
  project_id          = var.name
  name                = "Orders"
  org_id              = var.org_id
  billing_account     = var.billing_account
  auto_create_network = false
  deletion_policy     = "DELETE"

  labels = {
    team = "orders"
  }
}
