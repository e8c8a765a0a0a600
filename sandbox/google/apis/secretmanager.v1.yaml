quota:
  {reads: 600, writes: 600, seconds: 60, scope: 2, calls: {Projects.Secrets.Versions.Access: {metric: Access requests, limit: 90000}}}
collections:
  Projects.Secrets:
    immutable: [tags]
    without_mask: refuse
    not_found: {refuse: "Secret [${call.name}] not found."}
    exists: {refuse: "Secret [${call.name}] already exists."}
    rules:
      - lacks: [call.old]
        required: [call.query.secretId]
        pattern: {call.query.secretId: '[\w-]{1,255}'}
        refuse: The secret ID must match the format [a-zA-Z_0-9-]+.
      - exactly_one_of: [replication.automatic, replication.userManaged]
        refuse: The secret needs exactly one replication policy.
      - has: [call.old]
        exactly_one_of: [replication.automatic, call.old.replication.userManaged]
        refuse: The replication policy of a secret cannot be changed.
      - lacks: [topics]
        max_length: {rotation.nextRotationTime: 0, rotation.rotationPeriod: 0}
        refuse: Secrets with a rotation policy must have at least one topic.
      - set: {name: "projects/${call.project_number}/secrets/${call.id}", etag: '"${call.serial}"'}

  Projects.Secrets.Versions:
    not_found: {refuse: "Secret Version [${call.name}] not found."}
    actions:
      Enable:
        - &destroyed {when: {state: DESTROYED}, code: FAILED_PRECONDITION, refuse: SecretVersion.state is already DESTROYED.}
        - set: {state: ENABLED, scheduledDestroyTime: null, etag: '"${call.serial}"'}
      Disable:
        - *destroyed
        - set: {state: DISABLED, scheduledDestroyTime: null, etag: '"${call.serial}"'}
      Destroy:
        - *destroyed
        - {has: [scheduledDestroyTime], code: FAILED_PRECONDITION, refuse: SecretVersion is already scheduled for DESTRUCTION.}
        - set: {etag: '"${call.serial}"'}
