resource "google_cloudfunctions_function" "from_repository" {
  source_archive_bucket = null
  source_archive_object = null

  source_repository {
    url = "https://source.developers.google.com/projects/${var.google_project}/repos/shop/moveable-aliases/main/paths/hello"
  }
}
