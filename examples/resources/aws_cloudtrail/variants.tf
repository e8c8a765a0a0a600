resource "aws_cloudtrail" "advanced" {
  kms_key_id = "arn:aws:kms:${var.aws_region}:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab"

  advanced_event_selector {
    name = "Changes to reports"

    field_selector {
      field  = "eventCategory"
      equals = ["Data"]
    }

    field_selector {
      field  = "resources.type"
      equals = ["AWS::S3::Object"]
    }

    field_selector {
      field           = "resources.ARN"
      starts_with     = ["arn:aws:s3:::reports/"]
      not_starts_with = ["arn:aws:s3:::reports/drafts/"]
      ends_with       = [".csv"]
      not_ends_with   = [".tmp.csv"]
      not_equals      = ["arn:aws:s3:::reports/index.csv"]
    }
  }
}
