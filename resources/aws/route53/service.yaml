# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/route53
not_found:
  code: NoSuchHostedZone
rules:
  - calls: GetChange
    code: NoSuchChange
    within: 1m
    because: A new change is not visible everywhere at once.
    sample:
      resource: aws_route53_record
quotas:
  - {requests: 5, per: 1s}
