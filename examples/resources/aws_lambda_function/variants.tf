resource "aws_lambda_function" "networked" {
  kms_key_arn = "arn:aws:kms:${var.aws_region}:111122223333:key/0b1c2d3e-0000-4000-8000-000000000000"

  environment {
    variables = { STAGE = "test" }
  }

  vpc_config {
    subnet_ids                  = ["subnet-1"]
    security_group_ids          = ["sg-1"]
    ipv6_allowed_for_dual_stack = true
  }

  file_system_config {
    arn              = "arn:aws:elasticfilesystem:${var.aws_region}:111122223333:access-point/fsap-0123456789abcdef0"
    local_mount_path = "/mnt/shared"
  }
}

resource "aws_lambda_function" "snapshot" {
  snap_start {
    apply_on = "PublishedVersions"
  }
}

resource "aws_lambda_function" "image" {
  package_type = "Image"
  image_uri    = "111122223333.dkr.ecr.${var.aws_region}.amazonaws.com/worker:1"
  filename     = null
  runtime      = null
  handler      = null

  image_config {
    entry_point       = ["/bin/worker"]
    command           = ["run"]
    working_directory = "/srv"
  }

  durable_config {
    execution_timeout = 60
    retention_period  = 7
  }

  tenancy_config {
    tenant_isolation_mode = "PER_TENANT"
  }
}

resource "aws_lambda_function" "managed_instances" {
  capacity_provider_config {
    lambda_managed_instances_capacity_provider_config {
      capacity_provider_arn                     = "arn:aws:lambda:${var.aws_region}:111122223333:capacity-provider:pool"
      execution_environment_memory_gib_per_vcpu = 4
      per_execution_environment_max_concurrency = 8
    }
  }
}
