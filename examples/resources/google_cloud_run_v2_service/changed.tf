resource "google_service_account" "runner" {
  account_id = var.name
}

resource "google_cloud_run_v2_service" "this" {
  name                 = var.name
  project              = var.google_project
  location             = var.google_region
  deletion_protection  = false
  description          = "Takes and tracks orders"
  ingress              = "INGRESS_TRAFFIC_INTERNAL_LOAD_BALANCER"
  invoker_iam_disabled = true
  custom_audiences     = ["https://orders.example.com"]
  client               = "terraform"
  client_version       = "1"
  launch_stage         = "BETA"
  labels               = { team = "sales" }
  annotations          = { "example.com/owner" = "sales" }

  scaling {
    min_instance_count = 1
    max_instance_count = 10
  }

  template {
    service_account                  = google_service_account.runner.email
    timeout                          = "90s"
    max_instance_request_concurrency = 40
    execution_environment            = "EXECUTION_ENVIRONMENT_GEN2"
    session_affinity                 = true
    labels                           = { tier = "web" }
    annotations                      = { "example.com/tier" = "web" }

    scaling {
      min_instance_count = 1
      max_instance_count = 8
    }

    containers {
      name        = "web"
      command     = ["/server"]
      args        = ["--verbose"]
      working_dir = "/srv"
      image       = "us-docker.pkg.dev/cloudrun/container/hello:latest"

      env {
        name  = "MODE"
        value = "live"
      }
      env {
        name  = "COLOUR"
        value = "blue"
      }

      ports {
        name           = "h2c"
        container_port = 8080
      }

      resources {
        limits            = { cpu = "1", memory = "2Gi" }
        cpu_idle          = true
        startup_cpu_boost = true
      }

      startup_probe {
        period_seconds = 5
        tcp_socket {
          port = 8080
        }
      }

      liveness_probe {
        http_get {
          path = "/alive"
        }
      }

      volume_mounts {
        name       = "scratch"
        mount_path = "/scratch"
      }
    }

    volumes {
      name = "scratch"
      empty_dir {
        size_limit = "256Mi"
      }
    }
  }

  traffic {
    type    = "TRAFFIC_TARGET_ALLOCATION_TYPE_LATEST"
    percent = 100
    tag     = "next"
  }
}
