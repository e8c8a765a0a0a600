resource "ibm_resource_instance" "keys" {
  name     = var.name
  service  = "kms"
  plan     = "tiered-pricing"
  location = var.ibm_region
}

data "ibm_resource_instance" "this" {
  name    = ibm_resource_instance.keys.name
  service = "kms"
}
