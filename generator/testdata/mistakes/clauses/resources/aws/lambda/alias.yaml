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
    doc: Name of the alias.
  function_version:
    is: required
    doc: The version.
  description:
    send_when: descripton
    doc: What it is for.
plan:
  - fail: always
  - when: name =~ (
    fail: bad pattern
  - when: name
  - when: name
    missing: only a read can miss something
  - when: name
    replace: nmae
  - set:
      description: "{item}"
create:
  call: CreateAlias
  clear: DeleteAlias
read:
  call: GetAlias
  then:
    when: name
    replace: name
update: UpdateAlias
delete:
  - call: DeleteAlias
    each:
      call: ListAliases
      from: Aliases
  - call: DeleteAlias
    each:
      call: ListAliases
      from: Aliasses.Name
