# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/cloudtrail
quotas:
  - {calls: [DescribeTrails, GetTrailStatus, GetEventSelectors, GetInsightSelectors, ListTags, ListTrails], requests: 10, per: 1s}
  - {requests: 1, per: 1s}
