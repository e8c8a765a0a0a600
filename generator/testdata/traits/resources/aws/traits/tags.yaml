fields:
  tags:
    is: local
    type: map(string)
    doc: Tags. They win over the provider's `default_tags`.
outputs:
  tags_all:
    is: sent
    api: [Tags, TagSet]
    type: map(string)
    doc: All tags, with the provider's `default_tags` and without its `ignore_tags`.
plan: aws.PlanTags
read:
  - hook: aws.SplitTags
