resource: aws_lambda_alias_data
doc: A name for a version.
sdk: aws/lambda
use: region
id: ${function_name}/${name}
fields:
  function_name:
    is: required
    doc: Name of the function.
  name:
    is: required
    doc: Name of the alias.
  function_version:
    is: required
    doc: The version.
  description:
    conflicts_with: name
    doc: What it is for.
  id:
    is: [required, local]
    doc: An id.
  share:
    is: local
    type: float
    default: NaN
    doc: A share.
outputs:
  alias_arn: Its ARN.
create:
  call: CreateAlias
  into: Name
read:
  call: GetAlias
  is: partial
update: UpdateAlias
delete:
  call: ListAliases
  with:
    MaxItems: 99999999999
