not_found: {code: NotFoundException, message: The key does not exist.}
objects:
  Key:
    details: [GetKeyPolicy, GetKeyRotationStatus, ListResourceTags]
    input: {PolicyName: default}
    gone_with: DeletionDate
  KeyPolicy: {hidden: true} # a part of its key
  Alias: # listed by key, which leaves out AWS's own
    made_by: [CreateAlias, UpdateAlias]
    read: ListAliases
    input: {KeyId: "${TargetKeyId}"}
    id: ${AliasArn}
    details: []
