resource: aws_lambda_alias
doc: A name for a version.
sdk: aws/lambda
use: region
id: ${function_name}/${name}
force_new: function_version
fields:
  function_name:
    is: required
    doc: Name of the function.
  name:
    is: required
    exactly_one_of: description
    doc: Name of the alias.
  function_version:
    is: write_only
    doc: The version.
  description:
    exactly_one_of: descripton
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
    idempotent: description
delete: DeleteAlias
