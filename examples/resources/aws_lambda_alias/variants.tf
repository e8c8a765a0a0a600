resource "aws_lambda_alias" "routed" {
  routing_config {
    additional_version_weights = {}
  }
}
