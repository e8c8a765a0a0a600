# yaml-language-server: $schema=../../spec.schema.json
resource: aws_lambda_permission
doc: One statement in a function's policy, which lets a service or an account call it.
sdk: aws/lambda
use: [region, lambda_policy, owner]
id: "{statement_id}"
import: "{function_name}[:{qualifier}]/{statement_id}"
identity:
  of: [account_id, region, function_name, statement_id, "qualifier?"]

fields:
  function_name:
    role: address
    is: [required, replace]
    same: aws.SameLambdaName
    doc: Name or ARN of the function.
  qualifier:
    is: replace
    doc: The version or alias that the permission is for.
  statement_id:
    is: replace
    prefixed_by: statement_id_prefix
    conflicts: statement_id_prefix
    doc: Names the statement within the policy. Made up when unset.
  statement_id_prefix:
    is: [computed, replace, local]
    doc: Start of a made-up `statement_id`.
  action:
    is: [required, replace]
    doc: What is allowed, such as `lambda:InvokeFunction`.
  principal:
    is: [required, replace]
    same: samePrincipal
    doc: Who is allowed, as a service such as `s3.amazonaws.com`, an account id, an ARN or `*`.
  source_arn:
    is: replace
    valid: aws.ValidARN
    doc: The bucket, topic or rule for which the service must be acting.
  source_account:
    is: replace
    doc: The account that must own that source.
  principal_org_id:
    is: replace
    doc: The organization that the caller must belong to.
  event_source_token:
    is: replace
    doc: The token that an Alexa skill must present.
  function_url_auth_type:
    is: replace
    doc: The `authorization_type` that the function's URL must have.
  invoked_via_function_url:
    send_when: invoked_via_function_url # false means that there is no such condition
    is: replace
    doc: Allows only the calls that come through the function's URL.

parents:
  - type: aws_lambda_function
    attribute: arn
    equals: ["{function_name}", "arn:{partition}:lambda:{region}:{account_id}:function:{function_name}"]
  - type: aws_lambda_alias
    attribute: arn
    equals: ["{function_name}", "{function_name}:{qualifier}", "arn:{partition}:lambda:{region}:{account_id}:function:{function_name}:{qualifier}"]

create:
  call: AddPermission
  rules:
    - code: ResourceNotFoundException
      within: 2m
      because: A new function or alias is not visible everywhere at once. If it lasts, check function_name and qualifier.

read:
  call: GetPolicy
  shared: "{region} {function_name}[:{qualifier}]"
  before: rejoinARN
  after: readPermission
  sets: [action, principal, source_arn, source_account, principal_org_id, event_source_token, function_url_auth_type, invoked_via_function_url]

delete: RemovePermission

exists:
  - code: ResourceConflictException
    message: provided already exists

rules:
  - calls: [AddPermission, RemovePermission]
    code: ResourceConflictException
    message: concurrent update operation|in progress
    within: 2m
    because: A function and its policy take one change at a time.
    sample:
      status: 409
      message: The function could not be updated due to a concurrent update operation.
