resource: aws_lambda_alias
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
    or: description
    doc: Name of the alias.
  function_version:
    is: [write_only, replace]
    doc: The version.
  description:
    or: descripton
    doc: What it is for.
create:
  call: CreateAlias
  compare: description
  find:
    call: GetAlias
    counts: name
read:
  call: GetAlias
  with:
    .: ""
update:
  - call: UpdateAlias
    lost: resend if description
delete: DeleteAlias
