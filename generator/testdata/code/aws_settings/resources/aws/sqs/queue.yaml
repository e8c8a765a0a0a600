resource: aws_sqs_queue
doc: A queue, whose settings are keys of a map.
sdk: aws/sqs
id: "{url}"
fields:
  name:
    api: QueueName
    is: [required, replace, unread]
    doc: Its name.
  delay_seconds:
    api: Attributes.DelaySeconds
    type: int
    default: 0
    between: [0, 900]
    doc: How long a message waits.
  policy:
    api: Attributes.Policy
    valid: json
    same: json
    doc: Who may use it.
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
