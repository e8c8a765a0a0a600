not_found: {code: QueueDoesNotExist, message: The specified queue does not exist.}
objects:
  Queue:
    input: {AttributeNames: [All]}
    details: []
    id: ${QueueUrl}
    # Go applies these to the attributes that a call sends.
    rules:
      - code: InvalidAttributeValue
        range:
          DelaySeconds: [0, 900]
          KmsDataKeyReusePeriodSeconds: [60, 86400]
          MaximumMessageSize: [1024, 1048576]
          MessageRetentionPeriod: [60, 1209600]
          ReceiveMessageWaitTimeSeconds: [0, 20]
          VisibilityTimeout: [0, 43200]
      - has: [KmsMasterKeyId]
        when: {SqsManagedSseEnabled: true}
        code: InvalidAttributeName
        refuse: You can use one type of server-side encryption (SSE) at one time. You can either enable KMS SSE or SQS SSE.
      - has: [KmsMasterKeyId]
        set: {SqsManagedSseEnabled: "false"}
      - when: {SqsManagedSseEnabled: true}
        set: {KmsMasterKeyId: ""}
