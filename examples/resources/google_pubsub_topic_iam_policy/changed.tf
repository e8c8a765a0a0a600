resource "google_pubsub_topic" "events" {
  name = var.name
}

resource "google_service_account" "publisher" {
  account_id = var.name
}

resource "google_pubsub_topic_iam_policy" "this" {
  project = google_pubsub_topic.events.project
  topic   = google_pubsub_topic.events.id
  policy_data = jsonencode({
    bindings = [
      { role = "roles/pubsub.publisher", members = [google_service_account.publisher.member] },
      { role = "roles/pubsub.viewer", members = ["user:pat@example.com"] },
    ]
  })
}
