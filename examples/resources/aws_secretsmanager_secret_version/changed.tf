resource "aws_secretsmanager_secret" "database" {
  name                    = var.name
  recovery_window_in_days = 0
}

resource "aws_secretsmanager_secret_version" "this" {
  secret_id                = aws_secretsmanager_secret.database.id
  region                   = var.aws_region
  secret_string_wo         = "battery staple"
  secret_string_wo_version = 1
  version_stages           = ["AWSCURRENT", "green"]
}
