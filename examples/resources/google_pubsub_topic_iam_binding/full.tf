resource "google_pubsub_topic" "events" {
  name = var.name
}

resource "google_service_account" "publisher" {
  account_id = var.name
}

resource "google_pubsub_topic_iam_binding" "this" {
  project = google_pubsub_topic.events.project
  topic   = google_pubsub_topic.events.id
  role    = "roles/pubsub.publisher"
  members = [google_service_account.publisher.member, "group:ops@example.com"]
}
