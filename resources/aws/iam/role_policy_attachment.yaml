# yaml-language-server: $schema=../../spec.schema.json
resource: aws_iam_role_policy_attachment
doc: Attaches one managed policy to one role, and leaves the role's other policies alone.
sdk: aws/iam
use: owner
id: "{role}/{policy_arn...}"
identity:
  of: [account_id, policy_arn, role]
lock: iam role {role}

fields:
  role:
    api: RoleName
    is: [required, replace, unread]
    matches: ^[\w+=,.@-]+$
    doc: Name of the role, not its ARN.
  policy_arn:
    is: [required, replace]
    valid: aws.ValidARN
    doc: ARN of the policy.

parents:
  type: aws_iam_role
  attribute: name
  equals: "{role}"

create:
  call: AttachRolePolicy
  lost: resend
  rules:
    - code: NoSuchEntity
      within: 1m
      because: A new role or policy is not visible everywhere at once.
read:
  call: ListAttachedRolePolicies
  shared: "{role}"
  from: AttachedPolicies
  where:
    PolicyArn: "{policy_arn}"
delete: DetachRolePolicy
