not_found: {code: NotFoundException, message: Pipe does not exist.}
objects:
  # moto cannot update a pipe, fills in no defaults, and shows it running from the start.
  Pipe:
    key: [Name]
    keeps:
      [Description, DesiredState, RoleArn, Source, SourceParameters, Enrichment, EnrichmentParameters, Target, TargetParameters,
       LogConfiguration, KmsKeyIdentifier]
    state:
      field: CurrentState
      creating: CREATING
      updating: UPDATING
      deleting: DELETING
      failed: CREATE_FAILED
      busy: {code: ConflictException, message: The pipe is being changed.}
    calls:
      UpdatePipe: {local: true}
    rules:
      - defaults:
          DesiredState: RUNNING
          TargetParameters.InputTemplate: ${call.old.TargetParameters.InputTemplate}
          EnrichmentParameters.InputTemplate: ${call.old.EnrichmentParameters.InputTemplate}
      - {in: [TargetParameters, EnrichmentParameters], drop_empty: [InputTemplate]}
      - {in: [SourceParameters], drop_empty: [FilterCriteria]}
      - drop_empty: [Description, Enrichment, KmsKeyIdentifier]
      - when: {Source: "arn:[^:]*:sqs:.*"}
        defaults: {SourceParameters.SqsQueueParameters.BatchSize: 10}
      - in: [SourceParameters.DynamoDBStreamParameters, SourceParameters.KinesisStreamParameters]
        defaults: {BatchSize: 100, MaximumRecordAgeInSeconds: -1, ParallelizationFactor: 1}
        drop_empty: [DeadLetterConfig]
      - in:
          - SourceParameters.ActiveMQBrokerParameters
          - SourceParameters.RabbitMQBrokerParameters
          - SourceParameters.ManagedStreamingKafkaParameters
          - SourceParameters.SelfManagedKafkaParameters
        defaults: {BatchSize: 100}
    shows:
      - when: {CurrentState: RUNNING}
        update: {CurrentState: "${DesiredState}"}
      - when: {CurrentState: RUNNING|STOPPED}
        update: {CurrentState: "${call.old.sandbox.failed}", StateReason: "${call.old.sandbox.reason}"}
