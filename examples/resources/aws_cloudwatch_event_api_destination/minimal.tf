resource "aws_cloudwatch_event_connection" "carrier" {
  name               = var.name
  authorization_type = "API_KEY"

  auth_parameters {
    api_key {
      key   = "X-Api-Key"
      value = "not-a-real-key"
    }
  }
}

resource "aws_cloudwatch_event_api_destination" "this" {
  name                = var.name
  connection_arn      = aws_cloudwatch_event_connection.carrier.arn
  invocation_endpoint = "https://carrier.example.com/parcels"
  http_method         = "POST"
}
