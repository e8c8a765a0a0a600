resource "google_cloudfunctions_function_iam_member" "conditional" {
  condition {
    title       = "for now"
    description = "Ends with the project"
    expression  = "request.time < timestamp(\"2040-01-01T00:00:00Z\")"
  }
}
