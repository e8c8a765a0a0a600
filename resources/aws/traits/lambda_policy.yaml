# yaml-language-server: $schema=../../spec.schema.json
# For resources that write to the one policy of a function or layer version.
locals:
  parent:
    value: ${function_name}
    as: aws.LambdaName
    doc: Plain name of the function or layer, so that writers share the lock whether they know it by name or by ARN.
lock: lambda policy of ${parent} in ${region}
