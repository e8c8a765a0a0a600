variable "copies" {}

locals {
  services = [
    "accessapproval", "apigateway", "appengine", "batch", "bigtableadmin", "cloudasset", "clouddeploy", "cloudscheduler",
    "cloudtasks", "composer", "dataflow", "dataproc", "dlp", "dns", "file", "firestore", "redis", "spanner", "vision", "workflows",
  ]
}

resource "aws_lambda_layer_version" "this" {
  count      = var.copies
  layer_name = "${var.name}-${count.index}"
  filename   = "code.zip"
}

resource "google_project_service" "this" {
  count   = var.copies
  service = "${local.services[count.index]}.googleapis.com"
}

resource "google_project_iam_member" "this" {
  count   = var.copies
  project = var.google_project
  role    = "roles/logging.viewer"
  member  = "user:reader-${count.index}@example.com"
}

resource "ibm_resource_instance" "this" {
  count    = var.copies
  name     = "${var.name}-${count.index}"
  service  = "cloud-object-storage"
  plan     = "standard"
  location = "global"
}
