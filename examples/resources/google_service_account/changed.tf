resource "google_service_account" "this" {
  account_id                   = var.name
  project                      = var.google_project
  display_name                 = "Billing"
  description                  = "Runs the billing service"
  disabled                     = true
  create_ignore_already_exists = true
  deletion_policy              = "DELETE"
}
