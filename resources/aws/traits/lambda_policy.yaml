# yaml-language-server: $schema=../../spec.schema.json
# For resources that write to the one policy of a function or layer version. Their writes start with the hook nameParent.
notes:
  parent:
    is: local
    doc: Plain name of the function or layer.
lock: lambda policy of {parent} in {region}
