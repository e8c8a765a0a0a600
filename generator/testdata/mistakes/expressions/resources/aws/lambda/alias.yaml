resource: aws_lambda_alias
doc: A name for a version.
sdk: aws/lambda
use: region
id: "{function_name}/${name}"
import: ${coalesce(function_name, "x")}/${name}
lock: ${name
fields:
  function_name: {is: required, doc: Name of the function.}
  name: {is: required, valid: 'length(3)', doc: Name of the alias.}
  function_version: {default: "${name}", same: now == old, doc: The version.}
  description: {type: list(text), doc: What it is for.}
plan:
  - {when: chnaged(name), fail: No such function.}
  - {when: old("name"), fail: No name.}
  - {when: 'matches(name)', fail: Too few.}
  - {when: name == null, fail: No null.}
  - {when: name + 1, fail: No sums.}
create: CreateAlias
read:
  call: GetAlias
  where: reply.AliasUrn
update: UpdateAlias
delete: DeleteAlias
list: none
