resource "google_secret_manager_secret" "password" {
  secret_id = var.name

  replication {
    auto {}
  }
}

resource "google_secret_manager_secret_version" "this" {
  project                = var.google_project
  secret                 = google_secret_manager_secret.password.id
  secret_data_wo         = base64encode("second-password")
  secret_data_wo_version = 1
  is_secret_data_base64  = true
  enabled                = true
  deletion_policy        = "DELETE"
}
