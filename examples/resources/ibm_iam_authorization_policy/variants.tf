data "ibm_iam_account_settings" "own" {}

resource "ibm_iam_authorization_policy" "by_attributes" {
  source_service_name = null
  target_service_name = null

  subject_attributes {
    name     = "serviceName"
    value    = "cloud-object-storage"
    operator = "stringEquals"
  }

  subject_attributes {
    name  = "accountId"
    value = data.ibm_iam_account_settings.own.account_id
  }

  resource_attributes {
    name     = "serviceName"
    value    = "kms"
    operator = "stringEquals"
  }

  resource_attributes {
    name  = "accountId"
    value = data.ibm_iam_account_settings.own.account_id
  }
}
