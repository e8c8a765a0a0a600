resource "google_cloud_run_v2_service_iam_member" "conditional" {
  condition {
    title       = "until 2099"
    description = "Ends with the contract"
    expression  = "request.time < timestamp('2099-01-01T00:00:00Z')"
  }
}
