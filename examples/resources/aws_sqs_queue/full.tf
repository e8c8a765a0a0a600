resource "aws_sqs_queue" "dead_letters" {
  name       = "${var.name}-dead.fifo"
  fifo_queue = true
}

resource "aws_sqs_queue" "this" {
  name                        = "${var.name}.fifo"
  region                      = var.aws_region
  fifo_queue                  = true
  content_based_deduplication = true
  deduplication_scope         = "messageGroup"
  fifo_throughput_limit       = "perMessageGroupId"

  delay_seconds              = 5
  max_message_size           = 2048
  message_retention_seconds  = 86400
  receive_wait_time_seconds  = 10
  visibility_timeout_seconds = 60

  kms_master_key_id                 = "alias/aws/sqs"
  kms_data_key_reuse_period_seconds = 600

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "sns.amazonaws.com" }
      Action    = "sqs:SendMessage"
      Resource  = "*"
      Condition = { StringEquals = { "aws:SourceAccount" = "111122223333" } }
    }]
  })

  redrive_policy = jsonencode({
    deadLetterTargetArn = aws_sqs_queue.dead_letters.arn
    maxReceiveCount     = 4
  })

  redrive_allow_policy = jsonencode({ redrivePermission = "denyAll" })

  tags = {
    team  = "orders"
    stage = "test"
  }
}
