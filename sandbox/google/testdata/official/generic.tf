# These APIs have no Go in the sandbox.

resource "google_cloud_run_v2_service" "plain" {
  name                = "plain"
  location            = "us-central1"
  deletion_protection = false
  template {
    containers { image = "example.com/app:${var.round}" }
  }
}

resource "google_cloud_run_v2_service" "full" {
  name                = "full"
  location            = "us-central1"
  deletion_protection = false
  description         = var.round == 1 ? "First" : null
  ingress             = "INGRESS_TRAFFIC_INTERNAL_ONLY"
  labels              = local.labels
  scaling { min_instance_count = var.round }
  template {
    timeout = "${var.round * 10}s"
    scaling { max_instance_count = 3 }
    vpc_access {
      network_interfaces { network = "default" }
    }
    volumes {
      name = "scratch"
      empty_dir { size_limit = "10Mi" }
    }
    containers {
      name  = "front"
      image = "example.com/front"
      ports { container_port = 9000 }
      env {
        name  = "ROUND"
        value = var.round
      }
      resources { limits = { cpu = "2", memory = "1Gi" } }
      startup_probe {
        http_get { path = "/ready" }
      }
      liveness_probe {
        grpc {}
      }
    }
    containers {
      name  = "side"
      image = "example.com/side"
    }
  }
  traffic {
    type    = "TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST"
    percent = 100
    tag     = "now"
  }
}

resource "google_cloud_run_v2_service_iam_member" "caller" {
  name     = google_cloud_run_v2_service.plain.name
  location = "us-central1"
  role     = "roles/run.invoker"
  member   = "allUsers"
}

resource "google_pubsub_topic" "granted" {
  for_each = toset(["shared", "owned"])
  name     = each.key
}

resource "google_pubsub_topic_iam_member" "one" {
  topic  = google_pubsub_topic.granted["shared"].name
  role   = "roles/pubsub.viewer"
  member = "user:round${var.round}@example.com"
}

resource "google_pubsub_topic_iam_binding" "all" {
  topic   = google_pubsub_topic.granted["shared"].id
  role    = "roles/pubsub.publisher"
  members = ["user:a@example.com", "group:round${var.round}@example.com"]
}

resource "google_pubsub_topic_iam_policy" "whole" {
  topic       = google_pubsub_topic.granted["owned"].name
  policy_data = jsonencode({ bindings = [{ role = "roles/pubsub.editor", members = ["user:round${var.round}@example.com"] }] })
}

resource "google_cloud_scheduler_job" "http" {
  name        = "http"
  schedule    = "${var.round} * * * *"
  description = var.round == 1 ? "First" : null
  paused      = var.round == 1
  retry_config { retry_count = var.round }
  http_target {
    uri         = "https://example.com"
    http_method = "POST"
    body        = base64encode("round ${var.round}")
    oidc_token { service_account_email = "terraform@sandbox-project.iam.gserviceaccount.com" }
  }
}

resource "google_cloud_scheduler_job" "topic" {
  name      = "topic"
  schedule  = "* * * * *"
  time_zone = "Europe/Paris"
  paused    = var.round == 2
  pubsub_target {
    topic_name = google_pubsub_topic.granted["shared"].id
    data       = base64encode("tick")
  }
}

# And these have no file either.

resource "google_cloud_tasks_queue" "jobs" {
  name     = "jobs"
  location = "us-central1"
  rate_limits { max_concurrent_dispatches = var.round }
}

resource "google_artifact_registry_repository" "images" {
  repository_id = "images"
  location      = "us-central1"
  format        = "DOCKER"
  description   = "Round ${var.round}"
}

resource "google_workflows_workflow" "flow" {
  name                = "flow"
  source_contents     = "main: {steps: [{end: {return: ${var.round}}}]}"
  deletion_protection = false
}
