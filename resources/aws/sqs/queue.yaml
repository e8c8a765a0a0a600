# yaml-language-server: $schema=../../spec.schema.json
resource: aws_sqs_queue
doc: |
  A message queue. Create never takes over an existing queue. It looks for one with `sqs:GetQueueUrl` and, without
  that permission, goes by the time at which the queue was made.
sdk: aws/sqs
use: [prefixed_name, region, tags, owner]
id: "{url...}"
identity:
  version: 1
  of: url
timeouts:
  create: 3m
  update: 3m
  delete: 3m

fields:
  name:
    api: [QueueName, Attributes.QueueArn]
    as: nameInARN
    length: [0, 80]
    matches: ^([\w-]+(\.fifo)?)?$
    doc: Name of the queue. That of a FIFO queue ends in `.fifo`. Made up when unset.
  name_prefix:
    length: [0, 54]
  fifo_queue:
    send_when: fifo_queue # other queues refuse it even when false
    api: Attributes.FifoQueue
    is: replace
    default: false
    type: bool
    doc: Whether messages keep their order and arrive exactly once.
  content_based_deduplication:
    send_when: fifo_queue
    api: Attributes.ContentBasedDeduplication
    default: false
    type: bool
    doc: Whether a FIFO queue takes messages with equal bodies for duplicates.
  deduplication_scope:
    api: Attributes.DeduplicationScope
    is: computed
    one_of: [messageGroup, queue]
    on_remove: reset to queue
    doc: Where a FIFO queue looks for duplicates.
  fifo_throughput_limit:
    api: Attributes.FifoThroughputLimit
    is: computed
    one_of: [perMessageGroupId, perQueue]
    on_remove: reset to perQueue
    doc: What a FIFO queue's throughput quota applies to.
  delay_seconds:
    api: Attributes.DelaySeconds
    type: int
    default: 0
    between: [0, 900]
    doc: How long a new message stays hidden.
  max_message_size:
    api: Attributes.MaximumMessageSize
    type: int
    default: 262144
    between: [1024, 1048576]
    doc: Largest message, in bytes.
  message_retention_seconds:
    api: Attributes.MessageRetentionPeriod
    type: int
    default: 345600
    between: [60, 1209600]
    doc: How long a message is kept.
  receive_wait_time_seconds:
    api: Attributes.ReceiveMessageWaitTimeSeconds
    type: int
    default: 0
    between: [0, 20]
    doc: How long a receive waits for a message.
  visibility_timeout_seconds:
    api: Attributes.VisibilityTimeout
    type: int
    default: 30
    between: [0, 43200]
    doc: How long a received message stays hidden from other consumers.
  kms_master_key_id:
    api: Attributes.KmsMasterKeyId
    conflicts: sqs_managed_sse_enabled
    doc: Id, ARN or alias of the KMS key that encrypts messages.
  kms_data_key_reuse_period_seconds:
    api: Attributes.KmsDataKeyReusePeriodSeconds
    type: int
    is: computed
    between: [60, 86400]
    on_remove: reset to 300
    doc: How long SQS uses a data key before it asks KMS again.
  sqs_managed_sse_enabled:
    api: Attributes.SqsManagedSseEnabled
    type: bool
    is: computed
    conflicts: kms_master_key_id
    on_remove: reset to true
    doc: Whether SQS encrypts messages with a key of its own.
  policy:
    api: Attributes.Policy
    is: computed
    as: aws.Policy
    same: aws.SamePolicy
    valid: aws.ValidPolicy
    on_remove: keep
    doc: JSON policy that says who may use the queue. Left alone when unset; `""` removes it.
  redrive_policy:
    api: Attributes.RedrivePolicy
    is: computed
    same: sameRedrive
    valid: json
    on_remove: keep
    doc: JSON with the `deadLetterTargetArn` that takes a message after `maxReceiveCount` receives. Left alone when unset; `""` removes it.
  redrive_allow_policy:
    api: Attributes.RedriveAllowPolicy
    is: computed
    same: sameRedrive
    valid: json
    on_remove: keep
    doc: JSON that says which queues may use this one for their dead letters. Left alone when unset; `""` removes it.
outputs:
  arn:
    api: Attributes.QueueArn
    doc: ARN of the queue.
  url:
    role: address
    api: QueueUrl
    is: unread
    forms: https://sqs.{region}.amazonaws.{_}/{_}/{_}
    doc: URL of the queue, which is also its id.
notes:
  created:
    api: Attributes.CreatedTimestamp
    doc: When the queue was made.
created_at: created

plan:
  - when:
      - fifo_queue && name|configured && name && name !~ \.fifo$
      - name|configured && name =~ \.fifo$ && !fifo_queue
    fail: name is "{name}" and fifo_queue is {fifo_queue}, but the names of FIFO queues, and only those, end in .fifo
  - when: content_based_deduplication && !fifo_queue
    fail: content_based_deduplication needs fifo_queue = true
hold: 1s # SQS asks for this before a new queue is used

create:
  - then: # completes a made-up name
      when: fifo_queue && name !~ \.fifo$
      set:
        name: "{name}.fifo"
  - call: CreateQueue
    check: first # it hands back an existing queue as if it were new
    wait: settled
    find:
      call: GetQueueUrl
      with:
        QueueName: "{name}"
      after: confirmQueue
    rules:
      - code: QueueDeletedRecently
        within: 90s
        because: SQS holds a deleted queue's name for a minute.
read:
  - call: GetQueueAttributes
    with:
      AttributeNames: All
    via: readAttributes
  - call: ListQueueTags
    fields: tags_all
update:
  - call: SetQueueAttributes
    send: changed
    wait: settled
  - call: TagQueue
    untag: UntagQueue
delete:
  call: DeleteQueue
  wait: gone

rules:
  - calls: [CreateQueue, SetQueueAttributes]
    code: InvalidParameterValue
    message: Dead letter target does not exist
    within: 15s
    because: A new queue cannot be used in its first second. If it lasts, check deadLetterTargetArn.

sweep:
  with:
    MaxResults: 1000 # without it there is no second page
