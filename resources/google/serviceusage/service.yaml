# yaml-language-server: $schema=../../spec.schema.json
sdk: google/serviceusage/v1
quotas:
  - calls:
      - Services.Enable
      - Services.Disable
    requests: 60
    per: 1m
  - {requests: 240, per: 1m}
