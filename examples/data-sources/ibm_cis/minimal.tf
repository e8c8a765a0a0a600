resource "ibm_resource_instance" "zones" {
  name     = "${var.name}-zones"
  service  = "internet-svcs"
  plan     = "standard-next"
  location = "global"
}

data "ibm_cis" "this" {
  name = ibm_resource_instance.zones.name
}
