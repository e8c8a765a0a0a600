resource: aws_sqs_queue
doc: A queue, whose settings are keys of a map.
sdk: aws/sqs
id: ${url}
force_new: name
fields:
  name:
    is: [required, unread]
    api: QueueName
    on_remove: clear
    doc: Its name.
  delay_seconds:
    is: computed
    api: Attributes.DelaySeconds
    type: int
    on_remove: reset("soon")
    valid: between(0, 900)
    doc: How long a message waits.
  policy:
    api: Attributes.Policy
    same: json
    on_remove: clear
    valid: json
    doc: Who may use it.
  redrive_policy:
    is: computed
    api: Attributes.RedrivePolicy
    on_remove: forget
    doc: Where failed messages go.
outputs:
  url:
    is: unread
    api: QueueUrl
    doc: Its URL.
create:
  call: CreateQueue
  find: GetQueueUrl
read:
  call: GetQueueAttributes
  with:
    AttributeNames: All
update:
  call: SetQueueAttributes
  is: partial
  wait: settled
delete:
  call: DeleteQueue
  wait: gone
