not_found: {code: ResourceNotFoundException, message: The specified log group does not exist.}
quota:
  code: ThrottlingException
  calls:
    {CreateLogGroup: 10, DeleteLogGroup: 10, DescribeLogGroups: 10, ListTagsForResource: 5, TagResource: 5, UntagResource: 5,
     PutRetentionPolicy: 5, AssociateKmsKey: 5}
objects:
  SubscriptionFilter: {id: "${logGroupName}|${filterName}"}
  ResourcePolicy: {read: DescribeResourcePolicies, id: "${policyName}"}
  GroupPolicy:
    made_by: [PutResourcePolicy]
    read: DescribeResourcePolicies
    input: {policyScope: RESOURCE}
    id: ${resourceArn}
  # moto knows nothing of a group's class or protection, and cannot change its key.
  LogGroup:
    id: ${logGroupArn}
    key: [logGroupName, logGroupIdentifier, resourceIdentifier]
    arn: "arn:.*:log-group:([^:]+)(?::\\*)?"
    keeps: [kmsKeyId, logGroupClass, deletionProtectionEnabled]
    calls:
      AssociateKmsKey: {local: true}
      DisassociateKmsKey: {local: true, rules: [{set: {kmsKeyId: null}}]}
      PutLogGroupDeletionProtection: {local: true}
      DeleteLogGroup:
        rules:
          - when: {deletionProtectionEnabled: true}
            refuse: Cannot delete log group with deletion protection enabled. Disable deletion protection first.
    shows:
      - defaults: {logGroupClass: STANDARD, deletionProtectionEnabled: false}
        set:
          arn: arn:${call.partition}:logs:${call.region}:${call.account}:log-group:${logGroupName}:*
          logGroupArn: arn:${call.partition}:logs:${call.region}:${call.account}:log-group:${logGroupName}
        drop_empty: [kmsKeyId]
      - when: {logGroupClass: DELIVERY}
        set: {retentionInDays: 2}
