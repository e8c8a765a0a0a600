resource "aws_kinesis_stream" "this" {
  name                      = var.name
  region                    = var.aws_region
  shard_count               = 1
  retention_period          = 48
  max_record_size_in_kib    = 2048
  shard_level_metrics       = ["IncomingBytes", "OutgoingBytes"]
  encryption_type           = "KMS"
  kms_key_id                = "alias/aws/kinesis"
  enforce_consumer_deletion = true
  tags                      = { team = "orders", stage = "test" }

  stream_mode_details {
    stream_mode = "PROVISIONED"
  }
}
