resource: aws_lambda_alias
doc: A name for a version.
sdk: aws/lambda
use: region
id: ${function_name}/${nmae}
force_new: name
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
  descriptoin: What it is for.
outputs:
  arn:
    api: AliasUrn
    doc: Its ARN.
create: CreateAlias
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
