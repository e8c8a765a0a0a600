# yaml-language-server: $schema=../../spec.schema.json
sdk: google/cloudresourcemanager/v1
quotas:
  - {requests: 600, per: 1m}
