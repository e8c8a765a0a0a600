# yaml-language-server: $schema=../../spec.schema.json
resource: aws_sqs_queue_policy
doc: Who may use a queue. Leave the queue's own `policy` unset. Create refuses to overwrite a policy that is there.
use: queue_setting
fields:
  policy:
    api: Attributes.Policy
    as: aws.Policy
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    doc: The policy, as JSON.
read:
  call: GetQueueAttributes
  with: {AttributeNames: All}
  where: reply.Attributes.Policy
delete:
  call: SetQueueAttributes
  with: {Attributes.Policy: ""}
  wait: gone
rules:
  - code: InvalidAttributeValue
    message: Invalid value for the parameter Policy
    within: 5m
    because: A new role takes a while to reach SQS. If it lasts, check the policy's principals and actions.
