resource "ibm_resource_instance" "certificates" {
  name     = var.name
  service  = "cloudcerts"
  plan     = "free"
  location = var.ibm_region
}

resource "ibm_resource_instance" "zones" {
  name     = "${var.name}-zones"
  service  = "internet-svcs"
  plan     = "standard-next"
  location = "global"
}

resource "ibm_iam_authorization_policy" "zones" {
  source_service_name         = "cloudcerts"
  source_resource_instance_id = ibm_resource_instance.certificates.guid
  target_service_name         = "internet-svcs"
  target_resource_instance_id = ibm_resource_instance.zones.guid
  roles                       = ["Manager"]
}

resource "ibm_certificate_manager_order" "this" {
  certificate_manager_instance_id = ibm_resource_instance.certificates.id
  dns_provider_instance_crn       = ibm_resource_instance.zones.id
  domains                         = ["${var.name}.${var.domain}"]
  name                            = var.name

  depends_on = [ibm_iam_authorization_policy.zones]
}
