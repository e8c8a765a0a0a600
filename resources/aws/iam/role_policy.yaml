# yaml-language-server: $schema=../../spec.schema.json
resource: aws_iam_role_policy
doc: A policy that is part of one role. Create refuses to overwrite an inline policy of the same name.
sdk: aws/iam
use: [prefixed_name, owner]
id: "{role}:{name}"
identity:
  of: [account_id, name, role]
lock: iam role {role}

fields:
  name:
    api: PolicyName
    length: [1, 128]
    matches: ^[\w+=,.@-]*$
    doc: Name of the policy, unique within the role. Made up when unset.
  name_prefix:
    length: [1, 102]
  role:
    api: RoleName
    is: [required, replace]
    matches: ^[\w+=,.@-]+$
    doc: Name of the role, not its ARN.
  policy:
    api: PolicyDocument
    is: required
    as: aws.EscapedPolicy
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    doc: The policy, as JSON.

parents:
  type: aws_iam_role
  attribute: name
  equals: "{role}"

create:
  call: PutRolePolicy
  check: first
  lost: resend
  rules:
    - code: NoSuchEntity
      within: 1m
      because: A new role is not visible everywhere at once.
read: GetRolePolicy
update: PutRolePolicy
delete:
  call: DeleteRolePolicy
  wait: gone # or a replacement would take the old policy for someone else's
