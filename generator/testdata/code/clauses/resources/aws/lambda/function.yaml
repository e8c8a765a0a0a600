resource: aws_lambda_function
doc: A function, with each of the forms that stand in for a hook.
sdk: aws/lambda
use: region
id: "{function_name}"
lock: "{short_name}"
fields:
  function_name:
    is: [required, replace]
    doc: Its name.
  role:
    is: required
    doc: Its role.
  description:
    send_when: [description, description|old]
    doc: What it is for.
  reserved:
    api: [ReservedConcurrentExecutions, Concurrency.ReservedConcurrentExecutions]
    doc: Its share of the account's concurrency.
  tags_all:
    api: Tags
    doc: Its tags.
outputs:
  function_arn: Its ARN.
notes:
  short_name:
    value: "{function_name}"
    as: last_segment
    doc: Its name with no path.
plan:
  - when: role !~ ^arn:. && !description
    fail: 100% of roles are ARNs, but not "{role}"
  - when: role|old =~ legacy
    replace: role
create:
  - call: CreateFunction
    with:
      Code.S3Bucket: code
  - call: PutFunctionConcurrency
    fields: reserved
read:
  call: GetFunction
  from: Configuration
  then:
    - when: "!function_arn && !function_arn|old"
      missing: it has no ARN yet
    - when: "!function_arn"
      set:
        function_arn: "{function_arn|old}"
update:
  - call: UpdateFunctionConfiguration
    fields: [role, description]
  - call: PutFunctionConcurrency
    fields: reserved
    when: role|configured
    clear: DeleteFunctionConcurrency
  - call: TagResource
    untag: UntagResource
    with:
      Resource: "{function_arn}"
delete:
  - call: DeleteAlias
    each:
      call: ListAliases
      from: Aliases.Name
      where:
        Description: "{description}"
    with:
      Name: "{item}"
  - DeleteFunction
rules:
  - code: InvalidParameterValueException
    if: "!description"
    within: 1m
    because: A new role is not visible everywhere at once.
