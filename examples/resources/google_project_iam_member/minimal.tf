resource "google_service_account" "runner" {
  account_id = var.name
}

resource "google_project_iam_member" "this" {
  project = var.google_project
  role    = "roles/logging.logWriter"
  member  = google_service_account.runner.member
}
