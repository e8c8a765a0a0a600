# yaml-language-server: $schema=../../spec.schema.json
resource: aws_lambda_function_url
doc: |
  An HTTPS address for a function or an alias. With no authorization, it also adds the two statements that let anyone
  call the address. It removes those that it added when the address goes or becomes `AWS_IAM`.
sdk: aws/lambda
use: [region, lambda_policy, owner]
id: "{function_name}[/{qualifier}]"
timeouts:
  create: 10m

fields:
  function_name:
    role: address
    is: [required, replace]
    same: aws.SameLambdaName
    doc: Name or ARN of the function.
  qualifier:
    is: replace
    doc: The alias that the address calls.
  authorization_type:
    api: AuthType
    is: required
    doc: "`AWS_IAM` for signed requests, or `NONE` for a public address."
  invoke_mode:
    default: BUFFERED
    doc: "`RESPONSE_STREAM` sends the response as it is written."
  cors:
    doc: What browsers on other origins may do.
    fields:
      allow_credentials: Lets requests carry cookies.
      allow_headers:
        type: set
        doc: Headers that requests may have.
      allow_methods:
        type: set
        doc: Methods that requests may use.
      allow_origins:
        type: set
        doc: Origins that may send requests.
      expose_headers:
        type: set
        doc: Headers of the response that scripts may read.
      max_age:
        between: [0, 86400]
        doc: Seconds for which a browser may remember these answers.

outputs:
  function_arn:
    role: arn
    doc: ARN of the function or alias.
  function_url: The address.
  url_id: The first label of its host name.
  public_statement_ids:
    is: local
    doc: The statements that this resource added to the function's policy, with commas between them.
notes:
  creation_time: When the address was made.
created_at: creation_time
joined:
  FunctionUrl: https://{url_id}.{_}/

parents:
  - type: aws_lambda_function
    attribute: arn
    equals: ["{function_name}", "arn:{partition}:lambda:{region}:{account_id}:function:{function_name}"]
  - type: aws_lambda_alias
    attribute: arn
    equals: ["{function_name}", "{function_name}:{qualifier}", "arn:{partition}:lambda:{region}:{account_id}:function:{function_name}:{qualifier}"]

create:
  - call: CreateFunctionUrlConfig
    rules:
      - code: ResourceNotFoundException
        within: 1m
        because: A new function or alias is not visible everywhere at once. If it lasts, check function_name and qualifier.
  - &openURL
    call: AddPermission
    when: authorization_type == NONE
    triggers: authorization_type
    with:
      StatementId: FunctionURLAllowPublicAccess
      Action: lambda:InvokeFunctionUrl
      Principal: "*"
      FunctionUrlAuthType: NONE
    via: addPublicStatement
    changes: public_statement_ids
  - &openFunction
    <<: *openURL
    with:
      StatementId: FunctionURLAllowInvokeAction
      Action: lambda:InvokeFunction
      Principal: "*"
      InvokedViaFunctionUrl: true

read: GetFunctionUrlConfig

# The statements come first: once the address has changed, no later plan would bring them up.
update:
  - *openURL
  - *openFunction
  - call: RemovePermission
    hook: removePublicStatements
    when: authorization_type != NONE
    triggers: authorization_type
    changes: public_statement_ids
  - call: UpdateFunctionUrlConfig

delete:
  - call: RemovePermission
    hook: removePublicStatements
    when: public_statement_ids
  - DeleteFunctionUrlConfig

exists:
  - code: ResourceConflictException
    message: exists

rules:
  - calls: [CreateFunctionUrlConfig, AddPermission, RemovePermission]
    code: ResourceConflictException
    message: concurrent update operation|in progress
    within: 2m
    because: A function and its policy take one change at a time.
    sample:
      status: 409
      message: The function could not be updated due to a concurrent update operation.
