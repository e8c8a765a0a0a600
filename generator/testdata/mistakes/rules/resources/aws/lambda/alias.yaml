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
  description: What it is for.
outputs:
  alias_arn: Its ARN.
create: CreateAlias
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
rules:
  - code: Throttled
    because: It has no bound.
  - code: Conflict
    message: "in (progress"
    attempts: 3
    because: Its pattern is bad.
  - status: 409
    within: 1m
    because: It is wide.
  - status: 409
    message: busy
    within: soon
