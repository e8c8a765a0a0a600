# yaml-language-server: $schema=../../spec.schema.json
sdk: google/iam/v1
quotas:
  - calls:
      - Projects.ServiceAccounts.Create
      - Projects.ServiceAccounts.Patch
      - Projects.ServiceAccounts.Enable
      - Projects.ServiceAccounts.Disable
      - Projects.ServiceAccounts.Delete
    requests: 600
    per: 1m
  - {requests: 6000, per: 1m}
