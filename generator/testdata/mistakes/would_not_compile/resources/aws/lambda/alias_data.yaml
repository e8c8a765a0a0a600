resource: aws_lambda_alias_data
doc: A name for a version.
sdk: aws/lambda
use: region
id: "{function_name}/{name}"
fields:
  function_name:
    is: [required, replace]
    doc: Name of the function.
  name:
    is: [required, replace]
    doc: Name of the alias.
  function_version:
    is: required
    doc: The version.
  description:
    conflicts: name
    doc: What it is for.
  id:
    is: [required, local]
    doc: An id.
  share:
    type: float
    is: local
    default: NaN
    doc: A share.
outputs:
  alias_arn: Its ARN.
create:
  call: CreateAlias
  into: Name
read:
  call: GetAlias
  send: changed
update: UpdateAlias
delete:
  call: ListAliases
  with:
    MaxItems: 99999999999
