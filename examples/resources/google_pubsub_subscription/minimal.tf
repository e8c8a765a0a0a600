resource "google_pubsub_topic" "orders" {
  name = var.name
}

resource "google_pubsub_subscription" "this" {
  name  = var.name
  topic = google_pubsub_topic.orders.name
}
