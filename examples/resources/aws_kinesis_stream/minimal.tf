resource "aws_kinesis_stream" "this" {
  name = var.name

  stream_mode_details {
    stream_mode = "ON_DEMAND"
  }
}
