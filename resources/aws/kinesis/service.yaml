# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/kinesis
quotas:
  - {calls: DescribeStreamSummary, requests: 20, per: 1s}
  - {calls: CreateStream, requests: 5, per: 1s}
  - {calls: DeleteStream, requests: 5, per: 1s}
  - {calls: ListStreams, requests: 5, per: 1s}
