# A new Secrets Manager instance that orders and renews certificates, with DNS zones in another account.

provider "ibm" {
  region = var.ibm_region
}

provider "ibm" {
  alias            = "dns"
  region           = var.ibm_region
  ibmcloud_api_key = var.dns_api_key
}

data "ibm_resource_group" "default" {
  is_default = true
}

data "ibm_cis" "zones" {
  provider = ibm.dns
  name     = var.cis_name
}

resource "ibm_resource_instance" "secrets" {
  name              = var.name
  service           = "secrets-manager"
  plan              = "standard"
  location          = var.ibm_region
  resource_group_id = data.ibm_resource_group.default.id
  service_endpoints = "public-and-private"
  tags              = ["purpose:certificates"]
}

resource "ibm_iam_authorization_policy" "zones" {
  provider = ibm.dns

  source_service_account      = ibm_resource_instance.secrets.account_id
  source_service_name         = "secrets-manager"
  source_resource_instance_id = ibm_resource_instance.secrets.guid
  target_service_name         = "internet-svcs"
  target_resource_instance_id = data.ibm_cis.zones.guid
  roles                       = ["Manager"]
}

resource "ibm_sm_public_certificate_configuration_dns_cis" "zones" {
  instance_id                 = ibm_resource_instance.secrets.guid
  name                        = "zones"
  cloud_internet_services_crn = data.ibm_cis.zones.id

  depends_on = [ibm_iam_authorization_policy.zones]
}

resource "ibm_sm_public_certificate_configuration_ca_lets_encrypt" "acme" {
  instance_id              = ibm_resource_instance.secrets.guid
  name                     = "acme"
  lets_encrypt_environment = var.acme_environment
  lets_encrypt_private_key = var.acme_account_key
}

resource "ibm_sm_secret_group" "sites" {
  instance_id = ibm_resource_instance.secrets.guid
  name        = "sites"
  description = "Certificates of the public sites"
}

resource "ibm_sm_public_certificate" "site" {
  for_each = var.sites

  instance_id     = ibm_resource_instance.secrets.guid
  secret_group_id = ibm_sm_secret_group.sites.secret_group_id
  name            = "${var.name}-${each.key}"
  ca              = ibm_sm_public_certificate_configuration_ca_lets_encrypt.acme.name
  dns             = ibm_sm_public_certificate_configuration_dns_cis.zones.name
  common_name     = "${each.key}.${var.name}.${var.domain}"
  alt_names       = ["*.${each.key}.${var.name}.${var.domain}"]

  rotation {
    auto_rotate = true
    rotate_keys = true
  }
}

output "certificate_crns" {
  value = { for site, certificate in ibm_sm_public_certificate.site : site => certificate.crn }
}

output "states" {
  value = join(", ", [for certificate in ibm_sm_public_certificate.site : certificate.state_description])
}
