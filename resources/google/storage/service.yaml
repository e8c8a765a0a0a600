# yaml-language-server: $schema=../../spec.schema.json
sdk: google/storage/v1
quotas:
  - calls:
      - Buckets.Insert
      - Buckets.Delete
    requests: 30
    per: 1m
