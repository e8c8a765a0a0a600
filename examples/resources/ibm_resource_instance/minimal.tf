resource "ibm_resource_instance" "this" {
  name     = var.name
  service  = "cloud-object-storage"
  plan     = "lite"
  location = "global"
}
