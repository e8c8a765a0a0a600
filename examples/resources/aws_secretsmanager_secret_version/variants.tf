resource "aws_secretsmanager_secret_version" "bytes" {
  secret_string = null
  secret_binary = "/wABAg=="
}
