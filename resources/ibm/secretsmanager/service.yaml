# yaml-language-server: $schema=../../spec.schema.json
sdk: ibm/secretsmanagerv2
quotas:
  - {requests: 20, per: 1s}
