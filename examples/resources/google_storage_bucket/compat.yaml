differences:
  - in: [schema]
    match: '.(encryption.default_kms_key_name|website.\w+). is computed optional string \(official: optional string\)'
    because: Only a computed argument can be cleared when the configuration drops it, yet keep a value that was set from outside.
  - in: [object after an update]
    match: 'storage/bucket encryption.defaultKmsKeyName: .*, Steady ""$'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
  - in: [object after an update that removes arguments]
    match: 'storage/bucket (iamConfiguration|ipFilter|softDeletePolicy|versioning|website)\.'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
  - in: [mask of an update that removes arguments]
    match: '.* names (iamConfiguration|ipFilter|softDeletePolicy|versioning|website);'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
zero_is_absent:
  ipFilter.allowCrossOrgVpcs: It is off unless it is set.
