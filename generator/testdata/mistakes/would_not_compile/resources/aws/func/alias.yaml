resource: aws_func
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
  description: What it is for.
outputs:
  alias_arn: Its ARN.
create: CreateAlias
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
