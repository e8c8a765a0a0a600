# yaml-language-server: $schema=../../spec.schema.json
sdk: google/cloudfunctions/v2
quotas:
  - calls:
      - Projects.Locations.Functions.Create
      - Projects.Locations.Functions.Patch
      - Projects.Locations.Functions.Delete
    requests: 60
    per: 1m
  - {requests: 1200, per: 1m}
