# yaml-language-server: $schema=../../spec.schema.json
resource: aws_iam_policy
doc: A managed policy, which roles can share. A new document becomes a new version; IAM keeps five, so the oldest makes room.
sdk: aws/iam
use: [prefixed_name, tags, owner]
id: ${path(arn)}
force_new: [description, path]

fields:
  name:
    api: PolicyName
    valid: length(1, 128) && matches("^[\\w+=,.@-]*$")
    doc: Name of the policy, unique in the account. Made up when unset.
  name_prefix:
    valid: length(1, 102)
  policy:
    api: [PolicyDocument, PolicyVersion.Document]
    as: aws.EscapedPolicy
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    doc: The policy, as JSON.
  description: What the policy is for.
  path:
    default: /
    valid: matches("^/(.+/)?$")
    doc: Path that groups the policy with others. It starts and ends with a slash.
  delay_after_policy_creation_in_ms:
    is: local
    doc: Milliseconds for which a new version spreads before it becomes the one in force.
outputs:
  arn:
    api: [Arn, PolicyArn]
    doc: ARN of the policy.
  policy_id: Id that no other policy ever has, even one of the same name.
  attachment_count: How many roles, users and groups have the policy attached.
locals:
  default_version_id: The version in force.
  new_version_id:
    is: local
    doc: The version that this update made.
created_at: CreateDate

create:
  call: CreatePolicy
  find:
    call: GetPolicy
    with:
      PolicyArn: arn:${partition}:iam::${account_id}:policy${path}${name}
    via: findPolicy
read:
  - GetPolicy
  - call: GetPolicyVersion
    fields: policy
    with:
      VersionId: ${default_version_id}
update:
  - hook: makeRoomForVersion
    triggers: policy
  - call: CreatePolicyVersion
    fields: policy
    via: createVersion
    find:
      hook: findVersion
  - hook: awaitDelay
    triggers: policy
    when: delay_after_policy_creation_in_ms
  - call: SetDefaultPolicyVersion
    triggers: policy
    when: delay_after_policy_creation_in_ms
    with:
      VersionId: ${new_version_id}
  - call: TagPolicy
    clear: UntagPolicy
    fields: tags_all
delete:
  - call: DeletePolicyVersion
    list:
      call: ListPolicyVersions
      from: Versions.VersionId
      where: "!item.IsDefaultVersion"
    with:
      VersionId: ${item}
  - call: DeletePolicy
    rules:
      - code: DeleteConflict
        within: 2m
        because: An attachment that was just removed can still count. If others stay, detach the policy from them.

list:
  with:
    Scope: Local

data:
  doc: Finds a managed policy, AWS's or the account's own, by its ARN or its name.
  omit: [name_prefix, owner_account_id, delay_after_policy_creation_in_ms, tags_all]
  fields:
    arn:
      valid: aws.ValidARN
      conflicts_with: [name, path_prefix]
    name: Name of the policy, in place of `arn`.
    path_prefix: What the policy's path starts with. It narrows a search by name.
    tags: The policy's tags.
  read:
    - call: ListPolicies
      when: "!arn"
      with: {PathPrefix: "${path_prefix}", MaxItems: 1000}
      from: Policies
      where: "!name || item.PolicyName == name"
      rules:
        - code: NotFound
          within: 2m
          because: A new policy is not listed everywhere at once. If it lasts, check name and path_prefix.
    - GetPolicy
    - call: GetPolicyVersion
      fields: policy
      with:
        VersionId: ${default_version_id}
    - hook: aws.ShowTags
