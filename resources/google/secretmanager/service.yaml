# yaml-language-server: $schema=../../spec.schema.json
sdk: google/secretmanager/v1
quotas:
  - {requests: 600, per: 1m}
