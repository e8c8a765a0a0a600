force_new: [name, name_prefix]
# yaml-language-server: $schema=../../spec.schema.json
fields:
  name:
    conflicts_with: name_prefix
    default: ${unique_name(name_prefix)}
  name_prefix:
    is: local
    conflicts_with: name
    doc: Start of a made-up unique name, in place of `name`.
