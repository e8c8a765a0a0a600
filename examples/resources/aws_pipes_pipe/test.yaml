values:
  log_configuration: Logging can only be switched off, which counts as no block.
  source_parameters.activemq_broker_parameters: &needed The block says where the pipe reads, so it stays, as it does officially.
  source_parameters.kinesis_stream_parameters: *needed
  source_parameters.managed_streaming_kafka_parameters: *needed
  source_parameters.rabbitmq_broker_parameters: *needed
  source_parameters.self_managed_kafka_parameters: *needed
