# yaml-language-server: $schema=../../spec.schema.json
resource: aws_lambda_function_recursion_config
doc: Whether Lambda stops a function that invokes itself in a loop. Destroy puts back `Terminate`.
use: lambda_setting
id: ${function_name}
fields:
  recursive_loop:
    valid: one_of("Allow", "Terminate")
    doc: "`Terminate` stops such a loop, and `Allow` lets it run."
create:
  call: PutFunctionRecursionConfig
  idempotent: true
  rules:
    - code: ResourceNotFoundException
      within: 1m
      because: A new function is not visible everywhere at once. If it lasts, check function_name.
read:
  call: GetFunctionRecursionConfig
  when: importing || old(id) && !changed(recursive_loop) # a write has nothing to learn from it
delete:
  call: PutFunctionRecursionConfig
  with: {RecursiveLoop: Terminate}
