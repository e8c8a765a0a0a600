resource "aws_kms_key" "data" {
  description             = var.name
  deletion_window_in_days = 7
}

resource "aws_kms_alias" "this" {
  name          = "alias/${var.name}"
  target_key_id = aws_kms_key.data.key_id
}
