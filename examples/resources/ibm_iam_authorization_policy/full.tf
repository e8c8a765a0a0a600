resource "ibm_resource_instance" "storage" {
  name     = var.name
  service  = "cloud-object-storage"
  plan     = "standard"
  location = "global"
}

resource "ibm_resource_instance" "keys" {
  name     = var.name
  service  = "kms"
  plan     = "tiered-pricing"
  location = var.ibm_region
}

resource "ibm_iam_authorization_policy" "this" {
  source_service_name         = "cloud-object-storage"
  target_service_name         = "kms"
  source_service_account      = ibm_resource_instance.storage.account_id
  source_resource_instance_id = ibm_resource_instance.storage.guid
  target_resource_instance_id = ibm_resource_instance.keys.guid
  roles                       = ["Reader"]
  description                 = "Lets the buckets use the keys"
}
