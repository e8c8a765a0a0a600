resource: aws_lambda_alias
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
    type: map(string)
    doc: What it is for.
  routing_config: Traffic.
  weight:
    is: local
    type: int
    default: heavy
    doc: A number.
outputs:
  alias_arn: Its ARN.
create: CreateAlias
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
