resource "ibm_resource_instance" "secrets" {
  name              = var.name
  service           = "secrets-manager"
  plan              = "standard"
  location          = var.ibm_region
  service_endpoints = "public-and-private"
}

resource "ibm_sm_public_certificate_configuration_ca_lets_encrypt" "this" {
  instance_id              = ibm_resource_instance.secrets.guid
  name                     = var.name
  lets_encrypt_environment = "staging"
  lets_encrypt_private_key = "PEM text of your ACME account's key"
}
