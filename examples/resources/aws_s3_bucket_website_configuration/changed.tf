resource "aws_s3_bucket" "files" {
  bucket = var.name
}

resource "aws_s3_bucket_website_configuration" "this" {
  bucket = aws_s3_bucket.files.id
  region = var.aws_region

  index_document {
    suffix = "index.html"
  }

  error_document {
    key = "missing.html"
  }

  routing_rule {
    condition {
      key_prefix_equals               = "docs/"
      http_error_code_returned_equals = "404"
    }

    redirect {
      host_name               = "docs.example.com"
      protocol                = "https"
      http_redirect_code      = "301"
      replace_key_prefix_with = "latest/"
    }
  }
}
