resource: aws_sqs_queue
doc: A queue, whose settings are keys of a map.
sdk: aws/sqs
id: ${url}
force_new: name
fields:
  name:
    is: [required, unread]
    api: QueueName
    doc: Its name.
  delay_seconds:
    api: Attributes.DelaySeconds
    type: int
    default: 0
    valid: between(0, 900)
    doc: How long a message waits.
  policy:
    api: Attributes.Policy
    same: json
    valid: json
    doc: Who may use it.
outputs:
  url:
    is: unread
    api: QueueUrl
    doc: Its URL.
create:
  call: CreateQueue
  find:
    call: GetQueueUrl
    with:
      QueueName: ${name}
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
