resource: aws_sqs_queue
doc: The parent, whose name follows from the creating call.
sdk: aws/sqs
id: ${url}
force_new: name
fields:
  name: {is: [required, unread], doc: Its name.}
outputs:
  url: {api: QueueUrl, is: unread, doc: Its URL.}
create: {call: CreateQueue, idempotent: true}
read: GetQueueAttributes
delete: DeleteQueue
