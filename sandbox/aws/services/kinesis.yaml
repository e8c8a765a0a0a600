not_found: {code: ResourceNotFoundException, message: Stream not found.}
invalid: InvalidArgumentException
objects:
  # moto knows nothing of a record's size, and has no states.
  Stream:
    read: DescribeStreamSummary
    details: [ListTagsForStream]
    key: [StreamName, StreamARN]
    arn: "arn:.*:stream/([^/]+)"
    keeps: [MaxRecordSizeInKiB]
    state:
      field: StreamStatus
      creating: CREATING
      updating: UPDATING
      deleting: DELETING
    rules:
      - defaults: {MaxRecordSizeInKiB: 1024}
        range: {MaxRecordSizeInKiB: [1024, 10240]}
    calls:
      DescribeStreamSummary: {}
      UpdateMaxRecordSize: {local: true}
