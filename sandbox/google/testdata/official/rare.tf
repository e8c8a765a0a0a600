# Less common arguments, where a wrong server default would show as a diff.
locals {
  key = "projects/sandbox-project/locations/us-central1/keyRings/ring/cryptoKeys/key"
}

resource "google_storage_bucket" "rare" {
  name                        = "official-rare"
  location                    = "US"
  rpo                         = "ASYNC_TURBO"
  storage_class               = "NEARLINE"
  public_access_prevention    = "enforced"
  uniform_bucket_level_access = true
  requester_pays              = var.round == 1
  default_event_based_hold    = var.round == 1

  custom_placement_config { data_locations = ["US-EAST1", "US-CENTRAL1"] }
  hierarchical_namespace { enabled = true }
  retention_policy { retention_period = 10 * var.round }
  cors {}
  encryption {
    default_kms_key_name = local.key
    customer_supplied_encryption_enforcement_config { restriction_mode = "FullyRestricted" }
  }
  ip_filter {
    mode                           = "Enabled"
    allow_all_service_agent_access = true
    public_network_source { allowed_ip_cidr_ranges = ["192.0.2.0/24"] }
  }
  lifecycle_rule {
    action {
      type          = "SetStorageClass"
      storage_class = "ARCHIVE"
    }
    condition {
      age              = 0
      send_age_if_zero = true
      with_state       = "ARCHIVED"
      created_before   = "2020-01-01"
      matches_prefix   = ["logs/"]
    }
  }
}

resource "google_storage_bucket_object" "large" {
  bucket        = google_storage_bucket.full.name
  name          = "large"
  source        = "large.bin"
  kms_key_name  = local.key
  storage_class = "COLDLINE"
  cache_control = "no-store"

  contexts {
    custom {
      key   = "round"
      value = var.round
    }
  }
}

resource "google_storage_bucket_object" "own_key" {
  bucket  = google_storage_bucket.plain.name
  name    = "own-key"
  content = "round ${var.round}"
  customer_encryption { encryption_key = base64encode("0123456789abcdef0123456789abcdef") }
}

resource "google_cloudfunctions_function" "rare" {
  name                          = "official-rare"
  runtime                       = "nodejs22"
  description                   = "Round ${var.round}"
  ingress_settings              = var.round == 1 ? "ALLOW_INTERNAL_ONLY" : "ALLOW_ALL"
  vpc_connector                 = "projects/sandbox-project/locations/us-central1/connectors/main"
  vpc_connector_egress_settings = var.round == 1 ? "ALL_TRAFFIC" : "PRIVATE_RANGES_ONLY"
  min_instances                 = 2 - var.round
  max_instances                 = 3 * var.round
  kms_key_name                  = local.key
  docker_repository             = "projects/sandbox-project/locations/us-central1/repositories/images"
  build_worker_pool             = "projects/sandbox-project/locations/us-central1/workerPools/pool-${var.round}"
  build_service_account         = google_service_account.runner.id
  build_environment_variables   = { ROUND = var.round }

  source_repository { url = "https://source.developers.google.com/projects/sandbox-project/repos/code/moveable-aliases/v${var.round}" }
  event_trigger {
    event_type = "google.storage.object.finalize"
    resource   = google_storage_bucket.plain.name
  }
  secret_volumes {
    mount_path = "/keys"
    secret     = google_secret_manager_secret.key.secret_id
    versions {
      path    = "/key"
      version = var.round
    }
  }
}

resource "google_cloudfunctions2_function" "rare" {
  name        = "official-rare-second"
  location    = "europe-west1"
  description = "Round ${var.round}"

  build_config {
    runtime               = "nodejs22"
    service_account       = google_service_account.runner.id
    environment_variables = { ROUND = var.round }
    on_deploy_update_policy {}
    source {
      storage_source {
        bucket     = google_storage_bucket.plain.name
        object     = google_storage_bucket_object.code.name
        generation = google_storage_bucket_object.code.generation
      }
    }
  }
  service_config {
    available_memory               = "${var.round}Gi"
    all_traffic_on_latest_revision = var.round == 1
    min_instance_count             = 2 - var.round
    service_account_email          = google_service_account.runner.email
    secret_volumes {
      mount_path = "/keys"
      project_id = "sandbox-project"
      secret     = google_secret_manager_secret.key.secret_id
    }
  }
  event_trigger {
    event_type   = "google.cloud.storage.object.v1.finalized"
    retry_policy = "RETRY_POLICY_DO_NOT_RETRY"
    event_filters {
      attribute = "bucket"
      value     = google_storage_bucket.plain.name
    }
  }
}

resource "google_pubsub_topic" "rare" {
  name         = "official-rare"
  kms_key_name = local.key

  ingestion_data_source_settings {
    cloud_storage {
      bucket = google_storage_bucket.plain.name
      text_format { delimiter = var.round == 1 ? "," : ";" }
    }
    platform_logs_settings { severity = "WARNING" }
  }
  message_transforms {
    javascript_udf {
      function_name = "keep"
      code          = "function keep(message) { return message }"
    }
  }
}

resource "google_pubsub_subscription" "storage" {
  name                    = "official-storage"
  topic                   = google_pubsub_topic.events.id
  filter                  = "attributes.kind = \"a\""
  enable_message_ordering = true
  retain_acked_messages   = var.round == 1

  dead_letter_policy {
    dead_letter_topic     = google_pubsub_topic.rare.id
    max_delivery_attempts = 5 * var.round
  }
  cloud_storage_config {
    bucket    = google_storage_bucket.plain.name
    max_bytes = 1000 * var.round
    avro_config { write_metadata = true }
  }
}

resource "google_pubsub_subscription" "bigquery" {
  name  = "official-bigquery"
  topic = google_pubsub_topic.events.id
  bigquery_config { table = "sandbox-project.data.round_${var.round}" }
}

resource "google_secret_manager_secret" "rare" {
  secret_id           = "official-rare"
  expire_time         = "209${var.round}-01-01T00:00:00Z"
  version_destroy_ttl = "86400s"

  topics { name = google_pubsub_topic.events.id }
  rotation {
    rotation_period    = "${var.round * 3600}s"
    next_rotation_time = "2090-01-01T00:00:00Z"
  }
  replication {
    user_managed {
      replicas {
        location = "us-central1"
        customer_managed_encryption { kms_key_name = "${local.key}-${var.round}" }
      }
    }
  }
}
