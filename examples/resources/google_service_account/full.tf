resource "google_service_account" "this" {
  account_id                   = var.name
  project                      = var.google_project
  display_name                 = "Orders"
  description                  = "Runs the orders service"
  disabled                     = false
  create_ignore_already_exists = true
  deletion_policy              = "DELETE"
}
