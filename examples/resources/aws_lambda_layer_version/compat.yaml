differences:
  - in: [planned action]
    match: '(to \w+|compatible_\w+|description|filename|license_info|s3_\w+|skip_destroy|source_code_hash): official "replace", Steady "update"'
    because: A changed layer publishes a version and keeps the old ones.
  - in: [object after an update, object after an update that removes arguments]
    match: 'lambda/layer-version exists: official "", Steady "true"'
    because: A changed layer publishes a version and keeps the old ones.
