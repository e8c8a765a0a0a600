resource "aws_scheduler_schedule_group" "this" {
  name   = var.name
  region = var.aws_region
  tags   = { team = "orders", tier = "gold" }
}
