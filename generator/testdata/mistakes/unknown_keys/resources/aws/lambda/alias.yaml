resource: aws_lambda_alias
doc: A name for a version.
sdk: aws/lambda
use: region
id: ${function_name}/${name}
feilds:
  function_name:
    is: required
    doc: Name of the function.
  name:
    is: required
    doc: Name of the alias.
  function_version:
    is: requierd
    doc: The version.
  description:
    doc: What it is for.
    force_new: true
    doc: Again.
outputs:
  alias_arn: Its ARN.
create: CreateAlias
read: GetAlais
update: UpdateAlias
delete: DeleteAlias
