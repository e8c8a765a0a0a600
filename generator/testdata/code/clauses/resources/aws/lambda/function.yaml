resource: aws_lambda_function
doc: A function, with each of the forms that stand in for a hook.
sdk: aws/lambda
use: region
id: ${function_name}
lock: ${short_name}
fields:
  function_name:
    is: required
    doc: Its name.
  role:
    is: required
    normalize: lower(trimsuffix(self, "."))
    doc: Its role.
  description:
    encode: "self || old(self) ? self : null"
    doc: What it is for.
  reserved:
    api: [ReservedConcurrentExecutions, Concurrency.ReservedConcurrentExecutions]
    doc: Its share of the account's concurrency.
  tags_all:
    api: Tags
    doc: Its tags.
outputs:
  function_arn: Its ARN.
locals:
  short_name:
    value: ${function_name}
    as: last_segment
    doc: Its name with no path.
plan:
  - when: '!matches(role, "^arn:.") && !description'
    fail: 100% of roles are ARNs, but not "${role}"
  - when: id && matches(old(role), "legacy")
    force_new: role
create:
  - call: CreateFunction
    with:
      Code.S3Bucket: code
  - call: PutFunctionConcurrency
    fields: reserved
read:
  call: GetFunction
  from: Configuration
  where: reply.FunctionArn || old(function_arn)
  set:
    function_arn: ${coalesce(reply.FunctionArn, old(function_arn))}
update:
  - call: UpdateFunctionConfiguration
    fields: [role, description]
    wait:
      call: GetFunctionConfiguration
      when: reserved > 1
      states: {at: LastUpdateStatus, done: Successful, failed: Failed, reason: LastUpdateStatusReason}
  - call: PutFunctionConcurrency
    fields: reserved
    when: configured(role)
    clear: DeleteFunctionConcurrency
  - call: TagResource
    clear: UntagResource
    fields: tags_all
    with:
      Resource: ${function_arn}
delete:
  - call: DeleteAlias
    list:
      call: ListAliases
      from: Aliases.Name
      where: item.Description == description
    with:
      Name: ${item}
  - DeleteFunction
rules:
  - code: InvalidParameterValueException
    when: "!description"
    within: 1m
    because: A new role is not visible everywhere at once.
