# yaml-language-server: $schema=../../spec.schema.json
use: tags
update:
  - call: TagResource
    clear: UntagResource
    fields: tags_all
