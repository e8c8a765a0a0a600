resource: aws_sqs_queue_policy
doc: A setting of another object, whose update, parent and lack of a sweeper follow by themselves.
sdk: aws/sqs
id: ${queue_url}
fields:
  queue_url: {is: required, doc: The queue.}
  policy: {is: required, api: Attributes.Policy, doc: The policy.}
parents: aws_sqs_queue.url
create: {call: SetQueueAttributes, idempotent: true, wait: settled}
read:
  call: GetQueueAttributes
  with: {AttributeNames: Policy}
  where: reply.Attributes.Policy
delete:
  call: SetQueueAttributes
  with: {Attributes.Policy: ""}
