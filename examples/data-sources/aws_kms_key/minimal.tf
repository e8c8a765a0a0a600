resource "aws_kms_key" "data" {
  description             = var.name
  deletion_window_in_days = 7
}

resource "aws_kms_alias" "data" {
  name          = "alias/${var.name}"
  target_key_id = aws_kms_key.data.key_id
}

data "aws_kms_key" "this" {
  key_id = aws_kms_alias.data.id
}
