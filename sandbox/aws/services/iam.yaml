not_found: {code: NoSuchEntity, message: The entity cannot be found.}
internal: ServiceFailure
objects:
  RolePolicy: {id: "${RoleName}:${PolicyName}"}
  RolePolicyAttachment:
    made_by: [AttachRolePolicy]
    read: ListAttachedRolePolicies
    id: ${RoleName}/${PolicyArn}
  Policy:
    details: [GetPolicyVersion]
    input: {VersionId: "${DefaultVersionId}"}
  PolicyVersion: {hidden: true} # the default one is part of its policy
