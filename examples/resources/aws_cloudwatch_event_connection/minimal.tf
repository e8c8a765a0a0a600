resource "aws_cloudwatch_event_connection" "this" {
  name               = var.name
  authorization_type = "API_KEY"

  auth_parameters {
    api_key {
      key   = "X-Api-Key"
      value = "not-a-real-key"
    }
  }
}
