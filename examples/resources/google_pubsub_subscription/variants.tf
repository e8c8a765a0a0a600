resource "google_pubsub_subscription" "to_table" {
  bigquery_config {
    table                 = "${var.google_project}.shop.orders"
    service_account_email = "export@${var.google_project}.iam.gserviceaccount.com"
    use_table_schema      = true
    write_metadata        = true
    drop_unknown_fields   = true
  }
}
