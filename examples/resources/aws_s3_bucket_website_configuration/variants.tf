resource "aws_s3_bucket_website_configuration" "in_json" {
  routing_rules = jsonencode([{ Condition = { KeyPrefixEquals = "old/" }, Redirect = { ReplaceKeyPrefixWith = "" } }])
}

resource "aws_s3_bucket_website_configuration" "redirect" {
  index_document = []

  redirect_all_requests_to {
    host_name = "www.example.com"
    protocol  = "https"
  }
}
