resource "aws_secretsmanager_secret" "database" {
  name                    = var.name
  description             = "The database password"
  recovery_window_in_days = 0
  tags                    = { team = "payments" }
}

data "aws_secretsmanager_secret" "this" {
  name = aws_secretsmanager_secret.database.name
}
