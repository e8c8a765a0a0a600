resource: aws_lambda_alias
doc: |
  Text stays text: "quotes", `backticks`, {{.Braces}}, %s, \n, */ and déjà vu.
  So does a second line.
sdk: aws/lambda
use: region
id: ${arn}
import: ${function_name}/${name}
timeouts: {create: 90s}
fields:
  function_name:
    is: required
    doc: Name of the function.
  name:
    is: required
    valid: length(1, 128) && matches("^[\\w-]+$")
    doc: Name of the alias.
  function_version:
    default: $LATEST
    doc: The version.
  routing_config:
    doc: Traffic for other versions.
    fields:
      additional_version_weights: Shares by version.
outputs:
  arn:
    api: AliasArn
    doc: Its ARN.
create:
  call: CreateAlias
  before: trimName
  rules:
    - code: InvalidParameterValueException
      message: "`role`.*\"assumed\""
      within: 1m
      pauses: [250ms, 2s]
      because: A new role is not "visible" at once.
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
data:
  fields:
    function_name: {is: required}
    name: {is: required}
  doc: An alias.
