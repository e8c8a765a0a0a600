resource "google_cloud_run_v2_service" "guarded" {
  default_uri_disabled = true
  iap_enabled          = true

  binary_authorization {
    use_default              = true
    breakglass_justification = "An urgent fix"
  }

  scaling {
    scaling_mode          = "MANUAL"
    manual_instance_count = 2
  }

  multi_region_settings {
    regions = ["us-central1", "us-east1"]
  }

  build_config {
    source_location          = "gs://example/code.zip"
    function_target          = "hello"
    base_image               = "us-central1-docker.pkg.dev/serverless-runtimes/google-22/runtimes/python312"
    enable_automatic_updates = true
    environment_variables    = { MODE = "release" }
  }
}

resource "google_cloud_run_v2_service" "with_secrets" {
  template {
    vpc_access {
      egress = "ALL_TRAFFIC"
      network_interfaces {
        network    = "default"
        subnetwork = "default"
        tags       = ["web"]
      }
    }

    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"

      env {
        name = "TOKEN"
        value_source {
          secret_key_ref {
            secret  = "token"
            version = "latest"
          }
        }
      }

      startup_probe {
        http_get {
          http_headers {
            name  = "X-Probe"
            value = "startup"
          }
        }
      }

      liveness_probe {
        http_get {
          http_headers {
            name  = "X-Probe"
            value = "liveness"
          }
        }
      }

      readiness_probe {
        http_get {}
      }
    }

    volumes {
      name = "keys"
      secret {
        secret       = "keys"
        default_mode = 292
        items {
          path    = "current"
          version = "latest"
        }
      }
    }
  }
}

resource "google_cloud_run_v2_service" "grpc" {
  template {
    gpu_zonal_redundancy_disabled = true

    node_selector {
      accelerator = "nvidia-l4"
    }

    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"

      startup_probe {
        grpc {}
      }

      liveness_probe {
        grpc {}
      }

      readiness_probe {
        grpc {}
      }
    }

    volumes {
      name = "models"
      gcs {
        bucket    = "example"
        read_only = true
      }
    }
  }
}

resource "google_cloud_run_v2_service" "with_a_database" {
  template {
    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"

      liveness_probe {
        tcp_socket {
          port = 8080
        }
      }
    }

    volumes {
      name = "cloudsql"
      cloud_sql_instance {
        instances = ["example:us-central1:orders"]
      }
    }
  }
}

resource "google_cloud_run_v2_service" "with_a_share" {
  template {
    health_check_disabled = true
    encryption_key        = "projects/example/locations/us-central1/keyRings/ring/cryptoKeys/images"

    vpc_access {
      connector = "projects/example/locations/us-central1/connectors/main"
    }

    containers {
      image = "us-docker.pkg.dev/cloudrun/container/hello"
    }

    volumes {
      name = "share"
      nfs {
        server = "10.0.0.2"
        path   = "/exports"
      }
    }
  }
}
