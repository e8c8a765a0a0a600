resource "aws_sqs_queue" "dead_letters" {
  name = "${var.name}-dead"
}

resource "aws_sqs_queue_redrive_allow_policy" "this" {
  queue_url            = aws_sqs_queue.dead_letters.url
  region               = var.aws_region
  redrive_allow_policy = jsonencode({ redrivePermission = "allowAll" })
}
