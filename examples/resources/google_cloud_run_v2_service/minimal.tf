resource "google_cloud_run_v2_service" "this" {
  name                = var.name
  location            = var.google_region
  deletion_protection = false

  template {
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
    }
  }
}
