# yaml-language-server: $schema=../../spec.schema.json
sdk: google/pubsub/v1
quotas:
  - {requests: 6000, per: 1m}
rules:
  - status: 400
    message: retry this operation
    within: 5m
    because: A new project's organisation policy takes a while to reach Pub/Sub.
