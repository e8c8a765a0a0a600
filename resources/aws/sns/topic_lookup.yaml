# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_sns_topic
doc: Finds a topic by its name.
use: region
id: ${arn}
fields:
  name:
    is: local
    doc: Name of the topic.
  tags: The topic's tags.
outputs:
  arn:
    api: TopicArn
    doc: ARN of the topic.
read:
  - call: ListTopics
    from: Topics
    where: endswith(item.TopicArn, ":${name}")
  - ListTagsForResource
  - hook: aws.ShowTags
