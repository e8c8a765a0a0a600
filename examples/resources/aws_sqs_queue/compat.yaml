differences:
  - in: [object after an update]
    match: 'sqs/queue KmsDataKeyReusePeriodSeconds: official "300", Steady "600"'
    because: The cloud holds what is written. The official provider drops a reuse period that comes with a queue's first key.
  - in: [object after an update that removes arguments]
    match: 'sqs/queue (DeduplicationScope|FifoThroughputLimit):'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
