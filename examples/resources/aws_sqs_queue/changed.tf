resource "aws_sqs_queue" "dead_letters" {
  name       = "${var.name}-dead.fifo"
  fifo_queue = true
}

resource "aws_sqs_queue" "this" {
  name                        = "${var.name}.fifo"
  region                      = var.aws_region
  fifo_queue                  = true
  content_based_deduplication = false
  deduplication_scope         = "queue"
  fifo_throughput_limit       = "perQueue"

  delay_seconds              = 10
  max_message_size           = 4096
  message_retention_seconds  = 172800
  receive_wait_time_seconds  = 20
  visibility_timeout_seconds = 120

  kms_master_key_id                 = "alias/orders"
  kms_data_key_reuse_period_seconds = 1200

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "events.amazonaws.com" }
      Action    = "sqs:SendMessage"
      Resource  = "*"
      Condition = { StringEquals = { "aws:SourceAccount" = "111122223333" } }
    }]
  })

  redrive_policy = jsonencode({
    deadLetterTargetArn = aws_sqs_queue.dead_letters.arn
    maxReceiveCount     = 8
  })

  redrive_allow_policy = jsonencode({ redrivePermission = "allowAll" })

  tags = {
    team  = "billing"
    owner = "platform"
  }
}
