# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_authorizer
doc: Decides who may use routes of an HTTP or WebSocket API, by a JWT or by asking a function.
use: http_api_part
import: ${api_id}/${id}
timeouts: {delete: 30m}
fields:
  name:
    valid: length(1, 128)
    doc: Its name, unique within the API.
  authorizer_type: "`JWT`, or `REQUEST` for a function."
  identity_sources:
    api: IdentitySource
    is: always
    doc: The parts of a request that identify the caller, such as `$request.header.Authorization`.
  authorizer_uri:
    valid: length(1, 2048)
    doc: The function's `invoke_arn`.
  authorizer_credentials_arn:
    valid: aws.ValidARN
    doc: The role with which the API calls the function.
  authorizer_payload_format_version: The form of the function's event, `1.0` or `2.0`. An HTTP API needs it.
  authorizer_result_ttl_in_seconds:
    valid: between(0, 3600)
    doc: How long an HTTP API remembers the function's answer. With `identity_sources` it starts at 300.
  enable_simple_responses: Lets the function answer with a bool in place of a policy.
  jwt_configuration:
    doc: Which tokens are accepted.
outputs:
  id: The id that AWS gave it.
create:
  call: CreateAuthorizer
  with:
    AuthorizerResultTtlInSeconds: >-
      ${!configured(authorizer_result_ttl_in_seconds) && authorizer_payload_format_version && identity_sources
      ? 300 : authorizer_result_ttl_in_seconds}
  find:
    call: GetAuthorizers
    from: Items
    where: item.Name == name
read: GetAuthorizer
update:
  call: UpdateAuthorizer
  is: partial
  with:
    IdentitySource: "${changed(identity_sources) ? identity_sources : null}"
delete:
  call: DeleteAuthorizer
  rules:
    - code: ConflictException
      within: timeout
      because: The same apply may still be taking the authorizer off its routes.
