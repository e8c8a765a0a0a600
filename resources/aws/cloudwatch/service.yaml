# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/cloudwatch
quotas:
  - {calls: DescribeAlarms, requests: 9, per: 1s}
  - {calls: PutMetricAlarm, requests: 3, per: 1s}
  - {calls: DeleteAlarms, requests: 3, per: 1s}
  - {calls: ListTagsForResource, requests: 10, per: 1s}
  - {calls: TagResource, requests: 20, per: 1s}
  - {calls: UntagResource, requests: 20, per: 1s}
not_found:
  code: ResourceNotFound
