# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/sfn
quotas: # the rates at which the buckets refill
  - {calls: DescribeStateMachine, requests: 20, per: 1s}
  - {calls: CreateStateMachine, requests: 1, per: 1s}
  - {calls: UpdateStateMachine, requests: 1, per: 1s}
  - {calls: DeleteStateMachine, requests: 1, per: 1s}
  - {calls: ListStateMachineVersions, requests: 1, per: 1s}
  - {calls: ListTagsForResource, requests: 1, per: 1s}
  - {calls: TagResource, requests: 1, per: 1s}
  - {calls: UntagResource, requests: 1, per: 1s}
  - {calls: ValidateStateMachineDefinition, requests: 1, per: 1s}
not_found:
  code: [StateMachineDoesNotExist, ResourceNotFound]
exists:
  code: StateMachineAlreadyExists
