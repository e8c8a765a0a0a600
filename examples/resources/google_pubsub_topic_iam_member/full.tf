resource "google_pubsub_topic" "events" {
  name = var.name
}

resource "google_service_account" "publisher" {
  account_id = var.name
}

resource "google_pubsub_topic_iam_member" "this" {
  project = google_pubsub_topic.events.project
  topic   = google_pubsub_topic.events.id
  role    = "roles/pubsub.publisher"
  member  = google_service_account.publisher.member
}
