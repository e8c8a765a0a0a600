resource "aws_lambda_layer_version" "this" {
  layer_name               = var.name
  region                   = var.aws_region
  filename                 = "${path.module}/code.zip"
  source_code_hash         = filebase64sha256("${path.module}/code.zip")
  description              = "Shared helpers, for both architectures"
  license_info             = "Apache-2.0"
  compatible_runtimes      = ["python3.13"]
  compatible_architectures = ["arm64", "x86_64"]
  skip_destroy             = false
}
