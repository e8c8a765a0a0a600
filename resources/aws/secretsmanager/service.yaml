# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/secretsmanager
not_found:
  code: InvalidRequestException
  message: because it was (deleted|marked for deletion)
quotas:
  - {calls: CreateSecret, requests: 50, per: 1s}
  - {calls: DeleteSecret, requests: 50, per: 1s}
  - {calls: [PutSecretValue, UpdateSecret, UpdateSecretVersionStage, ReplicateSecretToRegions, RemoveRegionsFromReplication], requests: 50, per: 1s}
  - {calls: [GetResourcePolicy, PutResourcePolicy, DeleteResourcePolicy], requests: 50, per: 1s}
  - {calls: [TagResource, UntagResource], requests: 50, per: 1s}
  - {calls: ListSecretVersionIds, requests: 50, per: 1s}
