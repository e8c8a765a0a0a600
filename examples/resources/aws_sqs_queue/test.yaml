namesake:
  unseen: CreateQueue hands back a queue with the same settings, and the official provider needs no sqs:GetQueueUrl.
