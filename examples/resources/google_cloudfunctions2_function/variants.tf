resource "google_cloudfunctions2_function" "from_repository" {
  build_config {
    runtime     = "python312"
    entry_point = "hello"

    source {
      repo_source {
        project_id  = var.google_project
        repo_name   = "shop"
        branch_name = "main"
        dir         = "hello"
      }
    }
  }
}

resource "google_cloudfunctions2_function" "filtered" {
  event_trigger {
    event_type = "google.cloud.audit.log.v1.written"

    event_filters {
      attribute = "resourceName"
      operator  = "match-path-pattern"
      value     = "/projects/_/buckets/*"
    }
  }
}
