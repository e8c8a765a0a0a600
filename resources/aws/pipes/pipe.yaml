# yaml-language-server: $schema=../../spec.schema.json
resource: aws_pipes_pipe
doc: An EventBridge pipe, which reads a queue or a stream, filters and enriches its records, and sends them to a target.
sdk: aws/pipes
use: [prefixed_name, region, tags, owner]
id: ${name}
timeouts: {create: 30m, update: 30m, delete: 30m}
force_new:
  - source
  - source_parameters.activemq_broker_parameters.queue_name
  - source_parameters.dynamodb_stream_parameters.starting_position
  - source_parameters.kinesis_stream_parameters.starting_position
  - source_parameters.kinesis_stream_parameters.starting_position_timestamp
  - source_parameters.managed_streaming_kafka_parameters.consumer_group_id
  - source_parameters.managed_streaming_kafka_parameters.starting_position
  - source_parameters.managed_streaming_kafka_parameters.topic_name
  - source_parameters.rabbitmq_broker_parameters.queue_name
  - source_parameters.rabbitmq_broker_parameters.virtual_host
  - source_parameters.self_managed_kafka_parameters.additional_bootstrap_servers
  - source_parameters.self_managed_kafka_parameters.consumer_group_id
  - source_parameters.self_managed_kafka_parameters.starting_position
  - source_parameters.self_managed_kafka_parameters.topic_name

fields:
  name: {valid: "length(0, 64)", doc: Name of the pipe. Made up when unset.}
  name_prefix: {valid: "length(0, 38)"}
  description: {default: Managed by Terraform, doc: What the pipe is for.}
  desired_state: {default: RUNNING, valid: 'one_of("RUNNING", "STOPPED")', doc: Whether it reads its source.}
  role_arn: {valid: aws.ValidARN, doc: Role with which it reads and sends.}
  source: ARN of the queue, stream or broker, or the `smk://` address of your own Kafka.
  enrichment: {valid: aws.ValidARN, doc: "ARN of a function, state machine or API that adds to each batch."}
  target: {valid: aws.ValidARN, doc: ARN of what receives the records.}
  kms_key_identifier: Id, ARN or alias of the KMS key that encrypts the pipe's data.
  log_configuration: {same: level == "OFF", doc: "What it logs, and where."}
  source_parameters:
    is: computed
    doc: How the source is read. AWS fills in the block for its kind, and the settings that are unset. Left alone when unset.
    fields:
      filter_criteria:
        doc: A record passes if it fits any one filter.
        fields:
          filter: {api: Filters}
      sqs_queue_parameters: &polled
        is: computed
        fields: &batches
          batch_size: &chosen {is: omit_empty, on_remove: reset}
          maximum_batching_window_in_seconds: *chosen
      activemq_broker_parameters: *polled
      rabbitmq_broker_parameters: *polled
      managed_streaming_kafka_parameters: *polled
      self_managed_kafka_parameters:
        is: computed
        fields:
          <<: *batches
          vpc:
            fields:
              security_groups: {api: SecurityGroup}
      dynamodb_stream_parameters:
        is: computed
        fields: &stream
          <<: *batches
          maximum_record_age_in_seconds: *chosen
          parallelization_factor: *chosen
          maximum_retry_attempts:
            decode: 'self == -1 && maximum_retry_attempts != -1 ? null : self'
            valid: between(-1, 10000)
            doc: How often a batch is tried again. Unset or -1, there is no limit.
      kinesis_stream_parameters:
        is: computed
        fields:
          <<: *stream
          starting_position_timestamp: {same: time, valid: time}
  enrichment_parameters: How the enrichment is called.
  target_parameters:
    doc: How the target is called.
    fields:
      batch_job_parameters:
        fields:
          container_overrides:
            fields:
              resource_requirement: {api: ResourceRequirements}
      ecs_task_parameters:
        fields:
          network_configuration:
            fields:
              aws_vpc_configuration: {api: AwsvpcConfiguration}
      sagemaker_pipeline_parameters:
        fields:
          pipeline_parameter: {api: PipelineParameterList}
outputs:
  arn: ARN of the pipe.
created_at: CreationTime
states:
  at: CurrentState
  done: [RUNNING, STOPPED]
  failed: [CREATE_FAILED, UPDATE_FAILED, START_FAILED, STOP_FAILED, DELETE_FAILED, CREATE_ROLLBACK_FAILED, UPDATE_ROLLBACK_FAILED, DELETE_ROLLBACK_FAILED]
  reason: StateReason

create: CreatePipe
read: DescribePipe
update:
  - call: UpdatePipe
    is: whole
    with: {Enrichment: "${enrichment}", KmsKeyIdentifier: "${kms_key_identifier}"} # empty text removes these
    before: clearRemoved
    wait: ready
  - {call: TagResource, clear: UntagResource, fields: tags_all, with: {ResourceArn: "${arn}"}}
delete: {call: DeletePipe, wait: gone}

not_found:
  code: NotFoundException
exists:
  code: ConflictException
  message: already exists
rules:
  - code: [CREATE_FAILED, UPDATE_FAILED]
    message: role does not have permissions|(?i)assume
    action: recreate
    within: 2m
    because: A pipe fails if its role or policy is too new to use. If it lasts, check the role's trust and its rights to the source.
    sample: {in: state, message: The provided customer role does not have permissions to call ReceiveMessage on SQS}
  - calls: [UpdatePipe, DeletePipe]
    code: ConflictException
    within: timeout
    because: A pipe takes one change at a time.
