# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/route53
not_found:
  code: NoSuchHostedZone
quotas:
  - {requests: 5, per: 1s}
