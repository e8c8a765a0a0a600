# yaml-language-server: $schema=../../spec.schema.json
fields:
  name:
    is: replace
    prefixed_by: name_prefix
    conflicts: name_prefix
  name_prefix:
    is: [computed, replace, local]
    conflicts: name
    doc: Start of a made-up unique name, in place of `name`.
