# Certificates in one account, DNS zones in another, and a new policy between them.
# The first orders fail while that policy spreads. Steady removes them and orders again.

provider "ibm" {
  region = var.ibm_region
}

provider "ibm" {
  alias            = "dns"
  region           = var.ibm_region
  ibmcloud_api_key = var.dns_api_key
}

data "ibm_iam_account_settings" "home" {}

data "ibm_cis" "zones" {
  provider = ibm.dns
  name     = var.cis_name
}

resource "ibm_resource_instance" "certificates" {
  name     = var.name
  service  = "cloudcerts"
  plan     = "free"
  location = var.ibm_region
}

resource "ibm_iam_authorization_policy" "zones" {
  provider = ibm.dns

  source_service_account      = data.ibm_iam_account_settings.home.account_id
  source_service_name         = "cloudcerts"
  source_resource_instance_id = ibm_resource_instance.certificates.guid
  target_service_name         = "internet-svcs"
  target_resource_instance_id = data.ibm_cis.zones.guid
  roles                       = ["Manager"]
}

resource "ibm_certificate_manager_order" "site" {
  for_each = toset(["shop", "blog"])

  certificate_manager_instance_id = ibm_resource_instance.certificates.id
  dns_provider_instance_crn       = data.ibm_cis.zones.id
  name                            = "${var.name}-${each.key}"
  domains                         = ["*.${each.key}.${var.name}.${var.domain}"]
  auto_renew_enabled              = true
  rotate_keys                     = true

  timeouts {
    create = "15m"
  }

  depends_on = [ibm_iam_authorization_policy.zones]
}

output "statuses" {
  value = join(", ", [for order in ibm_certificate_manager_order.site : order.status])
}
