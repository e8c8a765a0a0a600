objects:
  Target: {read: ListTargetsByRule}

  # moto cannot update a bus.
  EventBus:
    key: [Name]
    arn: "arn:.*:event-bus/(.+)"
    keeps: [Description, KmsKeyIdentifier, DeadLetterConfig, LogConfig]
    rules:
      - drop_empty: [Description, KmsKeyIdentifier, DeadLetterConfig, LogConfig]
      - in: [LogConfig]
        defaults: {IncludeDetail: NONE, Level: "OFF"}
    calls:
      UpdateEventBus:
        local: true
        # With no key, the bus goes back to one that AWS owns.
        rules: [{set: {KmsKeyIdentifier: "${call.body.KmsKeyIdentifier}", LastModifiedTime: "${call.now}"}, drop_empty: [KmsKeyIdentifier]}]
