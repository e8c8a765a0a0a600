# yaml-language-server: $schema=../../spec.schema.json
resource: aws_sns_topic_policy
doc: |
  Who may use a topic. Leave the topic's own `policy` unset. Create refuses to overwrite any policy but the one that SNS
  gives a new topic, and destroy puts that one back.
use: topic_setting
fields:
  policy:
    api: [Attributes.Policy, AttributeValue]
    as: sorted_json
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    doc: The policy, as JSON.
outputs:
  owner:
    api: Attributes.Owner
    doc: Id of the account that owns the topic.

# SNS can show a new role by its unique id for a while. Nothing waits for that, since state keeps what was sent.
create:
  call: SetTopicAttributes
  is: upsert
  idempotent: true
  with: {AttributeName: Policy}
  find:
    call: GetTopicAttributes
    after: findOwnPolicy
read: GetTopicAttributes
update: SetTopicAttributes
delete:
  call: SetTopicAttributes
  with: {AttributeName: Policy}
  before: restoreDefaultPolicy

rules:
  - code: InvalidParameter
    message: PrincipalNotFound
    within: 2m
    because: A new IAM role takes a while to reach SNS. If it lasts, check the policy's principals.
    sample: "Invalid parameter: Policy Error: PrincipalNotFound"
