resource "ibm_iam_authorization_policy" "this" {
  source_service_name = "cloud-object-storage"
  target_service_name = "kms"
  roles               = ["Reader"]
}
