data "ibm_iam_account_settings" "this" {}
