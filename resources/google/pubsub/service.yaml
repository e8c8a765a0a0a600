# yaml-language-server: $schema=../../spec.schema.json
sdk: google/pubsub/v1
quotas:
  - {requests: 6000, per: 1m}
