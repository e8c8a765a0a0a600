resource "aws_cloudwatch_event_connection" "this" {
  name               = var.name
  region             = var.aws_region
  description        = "Signs in to the new carrier"
  authorization_type = "BASIC"

  auth_parameters {
    basic {
      username = "orders"
      password = "nor-a-real-password"
    }

    invocation_http_parameters {
      header {
        key             = "X-Account"
        value           = "not-a-real-account"
        is_value_secret = true
      }

      query_string {
        key   = "notify"
        value = "by-phone"
      }

      body {
        key   = "channel"
        value = "web-shop"
      }
    }
  }
}
