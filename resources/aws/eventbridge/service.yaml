# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/eventbridge
quotas:
  - {requests: 50, per: 1s}
rules:
  - code: ConcurrentModificationException
    within: 2m
    because: EventBridge takes one change at a time to a bus, or to a rule and its targets.
  - code: LimitExceededException
    within: 2m
    because: The same apply may be deleting what takes up the quota, such as one of a rule's five targets.
