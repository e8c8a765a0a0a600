resource "aws_kms_key" "data" {
  description             = var.name
  deletion_window_in_days = 7
}

resource "aws_ecr_repository" "this" {
  name                 = var.name
  region               = var.aws_region
  image_tag_mutability = "IMMUTABLE_WITH_EXCLUSION"
  force_delete         = true

  image_tag_mutability_exclusion_filter {
    filter      = "latest*"
    filter_type = "WILDCARD"
  }

  image_scanning_configuration {
    scan_on_push = true
  }

  encryption_configuration {
    encryption_type = "KMS"
    kms_key         = aws_kms_key.data.arn
  }

  tags = {
    team  = "payments"
    stage = "test"
  }
}
