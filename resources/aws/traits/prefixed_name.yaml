# yaml-language-server: $schema=../../spec.schema.json
force_new: [name, name_prefix]
fields:
  name:
    conflicts_with: name_prefix
    default: ${unique_name(name_prefix)}
  name_prefix:
    is: local
    conflicts_with: name
    doc: Start of a made-up unique name, in place of `name`.
