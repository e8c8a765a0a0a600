data "aws_ecr_image" "this" {
  registry_id     = "137112412989"
  region          = var.aws_region
  repository_name = "amazonlinux"
  most_recent     = true
}
