resource "google_storage_bucket" "this" {
  name                        = var.name
  project                     = var.google_project
  location                    = "US"
  storage_class               = "COLDLINE"
  uniform_bucket_level_access = false
  public_access_prevention    = "inherited"
  requester_pays              = false
  default_event_based_hold    = false
  rpo                         = "DEFAULT"
  force_destroy               = true
  deletion_policy             = "DELETE"

  labels = {
    team = "billing"
  }

  versioning {
    enabled = false
  }

  soft_delete_policy {
    retention_duration_seconds = 0
  }

  logging {
    log_bucket        = "audit-logs"
    log_object_prefix = "orders"
  }

  website {
    main_page_suffix = "home.html"
    not_found_page   = "404.html"
  }

  cors {
    origin          = ["https://example.com"]
    method          = ["GET"]
    max_age_seconds = 120
  }

  encryption {
    customer_supplied_encryption_enforcement_config {
      restriction_mode = "NotRestricted"
    }
  }

  ip_filter {
    mode                           = "Enabled"
    allow_all_service_agent_access = false

    public_network_source {
      allowed_ip_cidr_ranges = ["0.0.0.0/0"]
    }
  }

  lifecycle_rule {
    action {
      type          = "SetStorageClass"
      storage_class = "ARCHIVE"
    }

    condition {
      age                   = 60
      created_before        = "2030-01-01"
      matches_storage_class = ["NEARLINE"]
      matches_prefix        = ["logs/"]
      matches_suffix        = [".gz"]
    }
  }
}
