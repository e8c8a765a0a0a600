# An HTTP API for notes on its own domain and certificate, with a function behind it and a table behind that. Callers
# sign their requests with IAM credentials. One apply is enough.
#
# ACM issues the certificate only once the zone answers in public DNS, so delegate the domain to the zone's name servers
# while the apply waits. Make the zip with: (cd code && zip -r ../code.zip .)

variable "name" {
  description = "Name of the API, the function, the role and the table, and the first label of the API's domain."
  type        = string
}

variable "domain" {
  description = "A domain of yours, under which the API gets its zone."
  type        = string
}

variable "methods" {
  description = "What callers can do with a note."
  type        = set(string)
  default     = ["GET", "PUT"]
}

locals {
  host = "${var.name}.${var.domain}"
}

resource "aws_dynamodb_table" "notes" {
  name         = var.name
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_iam_role" "notes" {
  name = var.name
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "notes" {
  name = "notes"
  role = aws_iam_role.notes.name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = ["dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:DeleteItem"]
      Resource = aws_dynamodb_table.notes.arn
    }]
  })
}

resource "aws_lambda_function" "notes" {
  function_name = var.name
  role          = aws_iam_role.notes.arn
  runtime       = "python3.13"
  handler       = "main.handle"
  filename      = "${path.module}/code.zip"

  environment {
    variables = { TABLE = aws_dynamodb_table.notes.name }
  }
}

resource "aws_apigatewayv2_api" "notes" {
  name                         = var.name
  protocol_type                = "HTTP"
  disable_execute_api_endpoint = true
}

resource "aws_lambda_permission" "api" {
  statement_id  = "api"
  function_name = aws_lambda_function.notes.function_name
  action        = "lambda:InvokeFunction"
  principal     = "apigateway.amazonaws.com"
  source_arn    = "${aws_apigatewayv2_api.notes.execution_arn}/*"
}

resource "aws_apigatewayv2_integration" "notes" {
  api_id                 = aws_apigatewayv2_api.notes.id
  integration_type       = "AWS_PROXY"
  integration_uri        = aws_lambda_function.notes.invoke_arn
  payload_format_version = "2.0"
}

resource "aws_apigatewayv2_route" "notes" {
  for_each = var.methods

  api_id             = aws_apigatewayv2_api.notes.id
  route_key          = "${each.key} /notes/{id}"
  authorization_type = "AWS_IAM"
  target             = "integrations/${aws_apigatewayv2_integration.notes.id}"
}

resource "aws_apigatewayv2_stage" "live" {
  api_id      = aws_apigatewayv2_api.notes.id
  name        = "$default"
  auto_deploy = true
}

resource "aws_route53_zone" "notes" {
  name = local.host
}

resource "aws_acm_certificate" "notes" {
  domain_name       = local.host
  validation_method = "DNS"

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_route53_record" "validation" {
  for_each = { for option in aws_acm_certificate.notes.domain_validation_options : option.domain_name => option }

  zone_id = aws_route53_zone.notes.zone_id
  name    = each.value.resource_record_name
  type    = each.value.resource_record_type
  records = [each.value.resource_record_value]
  ttl     = 60
}

resource "aws_acm_certificate_validation" "notes" {
  certificate_arn         = aws_acm_certificate.notes.arn
  validation_record_fqdns = [for record in aws_route53_record.validation : record.fqdn]
}

resource "aws_apigatewayv2_domain_name" "notes" {
  domain_name = local.host

  domain_name_configuration {
    certificate_arn = aws_acm_certificate_validation.notes.certificate_arn
    endpoint_type   = "REGIONAL"
    security_policy = "TLS_1_2"
  }
}

resource "aws_apigatewayv2_api_mapping" "notes" {
  api_id      = aws_apigatewayv2_api.notes.id
  domain_name = aws_apigatewayv2_domain_name.notes.id
  stage       = aws_apigatewayv2_stage.live.id
}

resource "aws_route53_record" "api" {
  zone_id = aws_route53_zone.notes.zone_id
  name    = local.host
  type    = "A"

  alias {
    name                   = aws_apigatewayv2_domain_name.notes.domain_name_configuration[0].target_domain_name
    zone_id                = aws_apigatewayv2_domain_name.notes.domain_name_configuration[0].hosted_zone_id
    evaluate_target_health = false
  }
}

output "url" {
  value = "https://${aws_route53_record.api.fqdn}/notes"
}
