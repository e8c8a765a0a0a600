# Amazon Linux's registry
data "aws_ecr_image" "this" {
  registry_id     = "137112412989"
  repository_name = "amazonlinux"
  image_tag       = "latest"
}
