resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket" "logs" {
  bucket        = "${var.name}-logs"
  force_destroy = true
}

resource "aws_s3_bucket_ownership_controls" "logs" {
  bucket = aws_s3_bucket.logs.id

  rule {
    object_ownership = "BucketOwnerPreferred"
  }
}

resource "aws_s3_bucket_logging" "this" {
  bucket        = aws_s3_bucket.files.id
  region        = var.aws_region
  target_bucket = aws_s3_bucket_ownership_controls.logs.bucket
  target_prefix = "requests/"

  target_grant {
    permission = "READ"

    grantee {
      type = "Group"
      uri  = "http://acs.amazonaws.com/groups/s3/LogDelivery"
    }
  }

  target_object_key_format {
    partitioned_prefix {
      partition_date_source = "DeliveryTime"
    }
  }
}
