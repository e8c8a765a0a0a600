# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/cloudwatchlogs
quotas:
  - {calls: DescribeLogGroups, requests: 10, per: 1s}
  - {calls: CreateLogGroup, requests: 10, per: 1s}
  - {calls: DeleteLogGroup, requests: 10, per: 1s}
  - {calls: ListTagsForResource, requests: 5, per: 1s}
  - {calls: TagResource, requests: 5, per: 1s}
  - {calls: UntagResource, requests: 5, per: 1s}
  - {calls: PutRetentionPolicy, requests: 5, per: 1s}
  - {calls: AssociateKmsKey, requests: 5, per: 1s}
