data "ibm_resource_group" "default" {
  is_default = true
}

resource "ibm_resource_instance" "this" {
  name              = var.name
  service           = "cloud-object-storage"
  plan              = "lite"
  location          = "global"
  resource_group_id = data.ibm_resource_group.default.id
  service_endpoints = "public"
  tags              = ["team:web", "stage:test"]

  parameters = {
    HMAC = true
  }
}
