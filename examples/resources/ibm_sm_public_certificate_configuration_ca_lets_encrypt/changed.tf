resource "ibm_resource_instance" "secrets" {
  name              = var.name
  service           = "secrets-manager"
  plan              = "standard"
  location          = var.ibm_region
  service_endpoints = "public-and-private"
}

resource "ibm_sm_public_certificate_configuration_ca_lets_encrypt" "this" {
  instance_id                  = ibm_resource_instance.secrets.guid
  region                       = ibm_resource_instance.secrets.location
  endpoint_type                = "public"
  name                         = var.name
  lets_encrypt_environment     = "production"
  lets_encrypt_private_key     = "PEM text of your other ACME account's key"
  lets_encrypt_preferred_chain = "ISRG Root X1"
}
