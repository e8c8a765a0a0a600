resource "aws_s3_bucket" "this" {
  bucket              = var.name
  region              = var.aws_region
  object_lock_enabled = true
  force_destroy       = true

  tags = {
    team  = "payments"
    stage = "test"
  }
}
