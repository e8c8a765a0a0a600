# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/lambda
quotas:
  - {calls: GetFunction, requests: 100, per: 1s}
  - {calls: GetPolicy, requests: 15, per: 1s}
  - {requests: 15, per: 1s}
