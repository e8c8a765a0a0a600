# yaml-language-server: $schema=../../spec.schema.json
# For resources that own one policy of a topic.
use: [region, owner]
id: ${arn}
import: ${path(arn)}
fields:
  arn:
    is: unread
    role: [arn, address]
    api: [TopicArn, ResourceArn]
    valid: aws.ValidARN
    doc: ARN of the topic.
parents:
  of: aws_sns_topic.arn
  equals: ${arn}
