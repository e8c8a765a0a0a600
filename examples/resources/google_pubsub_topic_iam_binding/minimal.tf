resource "google_pubsub_topic" "events" {
  name = var.name
}

resource "google_service_account" "publisher" {
  account_id = var.name
}

resource "google_pubsub_topic_iam_binding" "this" {
  topic   = google_pubsub_topic.events.name
  role    = "roles/pubsub.publisher"
  members = [google_service_account.publisher.member]
}
