# yaml-language-server: $schema=../../spec.schema.json
resource: aws_ssm_parameter
doc: A named value in Systems Manager's Parameter Store.
sdk: aws/ssm
use: [region, tags, owner]
id: "{name}"
import: "{name...}"
identity:
  of: [account_id, name, region]
fields:
  name:
    role: address
    api: Name # read back, so that an import can give the ARN
    is: [required, replace]
    length: [1, 2048]
    doc: Name of the parameter. One with slashes starts with a slash.
  value:
    is: [computed, sensitive]
    or: [insecure_value, value_wo]
    doc: The value, hidden in plans but kept in state.
  insecure_value:
    is: computed
    or: [value, value_wo]
    doc: The value, shown in plans. Not for a `SecureString`.
  value_wo:
    is: [sensitive, write_only]
    or: [value, insecure_value]
    requires: value_wo_version
    doc: The value, kept out of plans and state.
  value_wo_version:
    type: int
    is: [local, assumed]
    requires: value_wo
    doc: Change this number to store a new `value_wo`. No other change does.
  overwrite:
    type: bool
    is: local
    doc: Lets a create write over an existing parameter of this name. An update always writes.
  allowed_pattern:
    length: [0, 1024]
    doc: Regular expression that the value must match.
  data_type:
    is: [computed, replace]
    doc: What AWS checks the value to be, such as `text` or `aws:ec2:image`.
  description:
    length: [0, 1024]
    doc: What the parameter is for.
  key_id:
    is: computed
    send_when: type == SecureString
    on_remove: reset to alias/aws/ssm
    doc: Id, ARN or alias of the KMS key that encrypts a `SecureString`.
  tier:
    is: computed
    one_of: [Standard, Advanced, Intelligent-Tiering]
    cloud_picks: Intelligent-Tiering
    doc: Sets the size limit and the price. Going from `Advanced` to `Standard` replaces the parameter.
  type:
    is: required
    one_of: [String, StringList, SecureString]
    doc: Plain text, a list with commas, or encrypted text.
outputs:
  arn:
    is: restated
    doc: ARN of the parameter.
  version: Number of the current version.
  has_value_wo:
    type: bool
    doc: Whether the value came from `value_wo`.
  tags_all:
    api: TagList
    send_when: "!overwrite" # a call that may overwrite takes no tags
notes:
  stored:
    api: Value
    doc: The value in the cloud.
  last_modified_date: When the parameter was last written.
modified_at: last_modified_date
plan:
  - when: insecure_value|configured && type == SecureString
    fail: insecure_value shows in plans, so a SecureString takes value or value_wo
  - when: tier|old == Advanced && tier == Standard
    replace: tier
create:
  - call: PutParameter
    with:
      Value: &value "[{value}][{insecure_value}][{value_wo}]"
      Overwrite: "{overwrite}"
    lost: resend if overwrite
  - call: AddTagsToResource
    when: overwrite && tags_all
    with:
      ResourceId: "{id}"
      ResourceType: Parameter
      Tags: "{tags_all}"
read:
  - call: GetParameter
    with:
      WithDecryption: true
    from: Parameter
    sets: [value, insecure_value, has_value_wo]
    then:
      - when: [value, importing]
        set:
          value: "{stored}"
      - when: insecure_value && type != SecureString
        set:
          insecure_value: "{stored}"
      - when: value_wo
        set:
          value_wo: "{stored}" # never saved, but compared after a lost reply
      - set:
          has_value_wo: true
      - when: [value, insecure_value]
        set:
          has_value_wo: false
  - call: DescribeParameters
    with:
      ParameterFilters.0.Key: Name
      ParameterFilters.0.Option: Equals
      ParameterFilters.0.Values: "{name}"
    from: Parameters
    where:
      Name: "{name}"
    fields: [allowed_pattern, description, key_id, tier]
  - call: ListTagsForResource
    with:
      ResourceId: "{id}"
      ResourceType: Parameter
    fields: tags_all
update:
  - call: PutParameter
    with:
      Value: *value
      DataType: "{data_type}"
      Overwrite: true
    before: keepWriteOnlyValue
    fields: [value, insecure_value, allowed_pattern, description, key_id, tier, type]
    triggers: value_wo_version
    changes: [version, has_value_wo]
  - call: AddTagsToResource
    untag: RemoveTagsFromResource
    with:
      ResourceId: "{id}"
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
