resource: aws_sqs_queue
doc: A queue, whose settings are keys of a map.
sdk: aws/sqs
id: "{url}"
fields:
  name:
    api: QueueName
    is: [required, replace, unread]
    on_remove: clear
    doc: Its name.
  delay_seconds:
    api: Attributes.DelaySeconds
    type: int
    is: computed
    on_remove: reset to soon
    between: [0, 900]
    doc: How long a message waits.
  policy:
    api: Attributes.Policy
    valid: json
    same: json
    on_remove: clear
    doc: Who may use it.
  redrive_policy:
    api: Attributes.RedrivePolicy
    is: computed
    on_remove: forget
    doc: Where failed messages go.
outputs:
  url:
    api: QueueUrl
    is: unread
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
  send: changed
  wait: settled
delete:
  call: DeleteQueue
  wait: gone
