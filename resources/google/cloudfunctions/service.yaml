# yaml-language-server: $schema=../../spec.schema.json
sdk: google/cloudfunctions/v1
quotas:
  - calls:
      - Projects.Locations.Functions.Create
      - Projects.Locations.Functions.Patch
      - Projects.Locations.Functions.Delete
    requests: 80
    per: 100s
  - {requests: 5000, per: 100s}
