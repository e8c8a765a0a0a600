# yaml-language-server: $schema=../../spec.schema.json
resource: aws_ssm_parameter
doc: A named value in Systems Manager's Parameter Store.
use: [region, bulk_tags, owner]
id: ${name}
import: ${path(name)}
force_new: data_type
fields:
  name:
    role: address
    api: Name # read back, so that an import can give the ARN
    valid: length(1, 2048)
    doc: Name of the parameter. One with slashes starts with a slash.
  value:
    exactly_one_of: [insecure_value, value_wo]
    doc: The value, hidden in plans but kept in state.
  insecure_value:
    exactly_one_of: [value, value_wo]
    doc: The value, shown in plans. Not for a `SecureString`.
  value_wo:
    exactly_one_of: [value, insecure_value]
    required_with: value_wo_version
    doc: The value, kept out of plans and state.
  value_wo_version:
    is: [local, assumed]
    required_with: value_wo
    doc: Change this number to store a new `value_wo`. No other change does.
  overwrite:
    is: local
    doc: Lets a create write over an existing parameter of this name. An update always writes.
  allowed_pattern:
    valid: length(0, 1024)
    doc: Regular expression that the value must match.
  data_type: What AWS checks the value to be, such as `text` or `aws:ec2:image`.
  description:
    valid: length(0, 1024)
    doc: What the parameter is for.
  key_id:
    on_remove: reset("alias/aws/ssm")
    encode: 'type == "SecureString" ? self : null'
    doc: Id, ARN or alias of the KMS key that encrypts a `SecureString`.
  tier:
    valid: one_of("Standard", "Advanced", "Intelligent-Tiering")
    same: old && new == "Intelligent-Tiering"
    encode: coalesce(written(self), self) # the plan holds the cloud's earlier choice
    doc: Sets the size limit and the price. Going from `Advanced` to `Standard` replaces the parameter.
  type:
    valid: one_of("String", "StringList", "SecureString")
    doc: Plain text, a list with commas, or encrypted text.
outputs:
  arn: ARN of the parameter.
  version: Number of the current version.
  has_value_wo: Whether the value came from `value_wo`.
  tags_all:
    api: TagList
    encode: "!overwrite ? self : null" # a call that may overwrite takes no tags
modified_at: LastModifiedDate
plan:
  - when: configured(insecure_value) && type == "SecureString"
    fail: insecure_value shows in plans, so a SecureString takes value or value_wo
  - when: old(tier) == "Advanced" && tier == "Standard"
    force_new: tier
create:
  - call: PutParameter
    with:
      Value: &value ${optional(value)}${optional(insecure_value)}${optional(value_wo)}
      Overwrite: ${overwrite}
    via: putParameter
    idempotent: overwrite
  - call: AddTagsToResource
    when: overwrite && tags_all
    with:
      ResourceId: ${id}
      ResourceType: Parameter
      Tags: ${tags_all}
read:
  - call: GetParameter
    with:
      WithDecryption: true
    set:
      value: "${value || importing ? reply.Value : null}"
      insecure_value: '${insecure_value && type != "SecureString" ? reply.Value : null}'
      value_wo: "${value_wo ? reply.Value : null}" # never saved, but compared after a lost reply
      has_value_wo: ${!value && !insecure_value}
  - call: DescribeParameters
    with:
      ParameterFilters[0].Key: Name
      ParameterFilters[0].Option: Equals
      ParameterFilters[0].Values: ${name}
    from: Parameters
    where: item.Name == name
    fields: [allowed_pattern, description, key_id, tier]
  - call: ListTagsForResource
    with:
      ResourceId: ${id}
      ResourceType: Parameter
    fields: tags_all
bulk: # Values are read one by one, since a list of them would hold others' secrets.
  call: DescribeParameters
  with: {MaxResults: 50}
  from: Parameters
  where: item.Name == name
  fields: [allowed_pattern, description, key_id, tier]
update:
  - call: PutParameter
    with:
      Value: *value
      DataType: ${data_type}
      Overwrite: true
    before: keepWriteOnlyValue
    via: putParameter
    fields: [value, insecure_value, allowed_pattern, description, key_id, tier, type]
    triggers: value_wo_version
    changes: [version, has_value_wo]
  - call: AddTagsToResource
    clear: RemoveTagsFromResource
    fields: tags_all
    with:
      ResourceId: ${id}
      ResourceType: Parameter
delete: DeleteParameter
not_found:
  code: [ParameterNotFound, InvalidResourceId]
exists:
  code: ParameterAlreadyExists
rules:
  - code: TooManyUpdates
    within: 2m
    because: Parameter Store takes one write to a parameter at a time.
  - calls: PutParameter
    code: InvalidKeyId
    within: 30s
    because: A new key or key policy takes a moment to apply.

data:
  doc: Reads a parameter. Its value is kept in state.
  omit: [allowed_pattern, data_type, description, has_value_wo, key_id, overwrite, owner_account_id, tags, tags_all, tier, value_wo, value_wo_version]
  fields:
    name:
      api: Name
      doc: Name or ARN of the parameter. A colon and a version or a label may follow.
    with_decryption: {is: unread, default: true, doc: Whether a `SecureString` is decrypted.}
  outputs:
    value: The value, hidden in plans.
    insecure_value: {is: local, doc: "The value, shown in plans. Empty for a `SecureString`."}
  read:
    call: GetParameter
    with:
      WithDecryption: ${with_decryption}
    set:
      insecure_value: '${type != "SecureString" ? reply.Value : null}'
