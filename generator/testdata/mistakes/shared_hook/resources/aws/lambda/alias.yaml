resource: aws_lambda_alias
doc: An alias whose data source inherits a hook, but not all that it names.
sdk: aws/lambda
id: ${function_name}/${name}
fields:
  function_name: {is: required, doc: The function.}
  name: {is: required, doc: Its name.}
  function_version: {is: required, doc: The version.}
  note: {is: local, doc: Only the resource has it.}
create: CreateAlias
read: {call: GetAlias, after: describe}
update: UpdateAlias
delete: DeleteAlias
data:
  doc: Looks it up.
  omit: note
  fields:
    function_name: {is: required}
    name: {is: required}
