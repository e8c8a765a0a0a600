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
    encode: "descripton ? self : null"
    doc: What it is for.
plan:
  - fail: always
  - when: matches(name, "(")
    fail: bad pattern
  - when: name
  - when: name
    force_new: nmae
  - set:
      description: ${item}
create:
  call: CreateAlias
  clear: DeleteAlias
read:
  call: GetAlias
  force_new: name
update: UpdateAlias
delete:
  - call: DeleteAlias
    list:
      call: ListAliases
      from: Aliases
  - call: DeleteAlias
    list:
      call: ListAliases
      from: Aliasses.Name
