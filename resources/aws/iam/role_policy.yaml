# yaml-language-server: $schema=../../spec.schema.json
resource: aws_iam_role_policy
doc: A policy that is part of one role. Create refuses to overwrite an inline policy of the same name.
sdk: aws/iam
use: [prefixed_name, owner]
id: ${role}:${name}
lock: iam role ${role}

fields:
  name:
    api: PolicyName
    valid: length(1, 128) && matches("^[\\w+=,.@-]*$")
    doc: Name of the policy, unique within the role. Made up when unset.
  name_prefix:
    valid: length(1, 102)
  role:
    api: RoleName
    valid: matches("^[\\w+=,.@-]+$")
    doc: Name of the role, not its ARN.
  policy:
    api: PolicyDocument
    as: aws.EscapedPolicy
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    doc: The policy, as JSON.

parents:
  of: aws_iam_role.name
  equals: ${role}

create:
  call: PutRolePolicy
  is: upsert
  idempotent: true
  rules:
    - code: NoSuchEntity
      within: 1m
      because: A new role is not visible everywhere at once.
read: GetRolePolicy
update: PutRolePolicy
delete:
  call: DeleteRolePolicy
  wait: gone # or a replacement would take the old policy for someone else's
