resource "google_storage_bucket" "this" {
  name                        = var.name
  project                     = var.google_project
  location                    = "US"
  storage_class               = "NEARLINE"
  uniform_bucket_level_access = true
  public_access_prevention    = "enforced"
  requester_pays              = true
  default_event_based_hold    = true
  rpo                         = "DEFAULT"
  force_destroy               = true
  deletion_policy             = "DELETE"

  labels = {
    team  = "orders"
    stage = "test"
  }

  versioning {
    enabled = true
  }

  soft_delete_policy {
    retention_duration_seconds = 864000
  }

  logging {
    log_bucket        = "access-logs"
    log_object_prefix = "orders"
  }

  website {
    main_page_suffix = "index.html"
    not_found_page   = "404.html"
  }

  cors {
    origin          = ["https://example.com"]
    method          = ["GET", "HEAD"]
    response_header = ["Content-Type"]
    max_age_seconds = 60
  }

  encryption {
    default_kms_key_name = "projects/${var.google_project}/locations/us/keyRings/main/cryptoKeys/data"

    customer_supplied_encryption_enforcement_config {
      restriction_mode = "FullyRestricted"
    }
  }

  ip_filter {
    mode                           = "Enabled"
    allow_all_service_agent_access = true

    public_network_source {
      allowed_ip_cidr_ranges = ["0.0.0.0/0", "::/0"]
    }

    vpc_network_sources {
      network                = "projects/${var.google_project}/global/networks/default"
      allowed_ip_cidr_ranges = ["10.0.0.0/8"]
    }
  }

  lifecycle_rule {
    action {
      type          = "SetStorageClass"
      storage_class = "ARCHIVE"
    }

    condition {
      age                   = 30
      with_state            = "LIVE"
      created_before        = "2030-01-01"
      matches_storage_class = ["NEARLINE"]
      matches_prefix        = ["logs/"]
      matches_suffix        = [".gz"]
    }
  }

  lifecycle_rule {
    action {
      type = "Delete"
    }

    condition {
      num_newer_versions         = 3
      days_since_noncurrent_time = 7
      noncurrent_time_before     = "2030-01-01"
      days_since_custom_time     = 14
      custom_time_before         = "2030-01-01"
    }
  }
}
