# yaml-language-server: $schema=../../spec.schema.json
fields:
  tags:
    type: map
    is: local
    doc: Tags. They win over the provider's `default_tags`.
outputs:
  tags_all:
    api: [Tags, TagSet]
    type: map
    is: [sent, restated]
    doc: All tags, with the provider's `default_tags` and without its `ignore_tags`.
plan: aws.PlanTags
read:
  - hook: aws.SplitTags
