data "ibm_resource_group" "default" {
  is_default = true
}

resource "ibm_resource_instance" "this" {
  name              = "${var.name}-live"
  service           = "cloud-object-storage"
  plan              = "standard"
  location          = "global"
  resource_group_id = data.ibm_resource_group.default.id
  service_endpoints = "public-and-private"
  tags              = ["team:web", "stage:live"]

  parameters_json = jsonencode({ HMAC = false })
}
