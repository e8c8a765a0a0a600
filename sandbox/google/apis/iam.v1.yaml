always_enabled: true
quota:
  reads: 6000
  writes: 600
  seconds: 60
  scope: 2
  calls:
    Projects.ServiceAccounts.Create: {metric: Service accounts created, limit: 5, retry_after_seconds: 60}
collections:
  Projects.ServiceAccounts:
    without_mask: refuse
    not_found: {refuse: Unknown service account}
    exists: {refuse: "Service account ${call.body.accountId} already exists within project projects/${call.project}."}
    rules:
      - lacks: [call.old]
        required: [call.body.accountId]
        pattern: {call.body.accountId: "[a-z][a-z0-9-]{4,28}[a-z0-9]"}
        refuse: The account ID "${call.body.accountId}" must be 6 to 30 lower-case letters, digits or hyphens.
      - max_length: {displayName: 100, description: 256}
      - set: {etag: "${call.old.etag}"} # deprecated, and never changes
    actions:
      Enable: [{set: {disabled: null}}]
      Disable: [{set: {disabled: true}}]
