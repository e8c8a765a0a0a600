# yaml-language-server: $schema=../../spec.schema.json
fields:
  tags:
    type: map(string)
    is: local
    role: tags
    doc: Tags. They win over the provider's `default_tags`.
outputs:
  tags_all:
    type: map(string)
    is: sent
    role: tags
    api: [Tags, TagSet]
    doc: All tags, with the provider's `default_tags` and without its `ignore_tags`.
plan: aws.PlanTags
read:
  - hook: aws.SplitTags
