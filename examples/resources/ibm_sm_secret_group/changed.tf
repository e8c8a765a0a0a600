resource "ibm_resource_instance" "secrets" {
  name              = var.name
  service           = "secrets-manager"
  plan              = "standard"
  location          = var.ibm_region
  service_endpoints = "public-and-private"
}

resource "ibm_sm_secret_group" "this" {
  instance_id   = ibm_resource_instance.secrets.guid
  region        = ibm_resource_instance.secrets.location
  endpoint_type = "public"
  name          = "${var.name}-web"
  description   = "Secrets of all sites"
}
