resource "aws_s3_bucket" "this" {
  bucket              = var.name
  region              = var.aws_region
  object_lock_enabled = true
  force_destroy       = false

  tags = {
    team  = "billing"
    owner = "ops"
  }
}
