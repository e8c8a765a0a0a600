resource "aws_lambda_layer_version" "this" {
  layer_name               = var.name
  region                   = var.aws_region
  filename                 = "${path.module}/code.zip"
  source_code_hash         = filebase64sha256("${path.module}/code.zip")
  description              = "Shared helpers"
  license_info             = "MIT"
  compatible_runtimes      = ["python3.12", "python3.13"]
  compatible_architectures = ["arm64"]
  skip_destroy             = false
}
