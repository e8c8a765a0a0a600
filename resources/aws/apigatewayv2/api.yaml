# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_api
doc: An HTTP or WebSocket API of API Gateway.
use: [region, tags, owner]
force_new: [credentials_arn, protocol_type, route_key, target]
fields:
  name:
    valid: length(1, 128)
    doc: Its name, which need not be unique.
  protocol_type: "`HTTP` or `WEBSOCKET`."
  api_key_selection_expression:
    default: $request.header.x-api-key
    valid: one_of("$context.authorizer.usageIdentifierKey", "$request.header.x-api-key")
    doc: Where a WebSocket API finds a request's API key.
  body:
    is: unread
    same: json_or_yaml
    doc: An OpenAPI document, in JSON or YAML, that replaces the routes and integrations of an HTTP API. `name`, `description`, `version` and `cors_configuration` win over it.
  credentials_arn:
    is: unread
    doc: The role with which the API calls `target`.
  description:
    valid: length(0, 1024)
    doc: What the API is for.
  disable_execute_api_endpoint: Turns `api_endpoint` off, so that only custom domains reach the API.
  fail_on_warnings:
    is: local
    doc: Refuses a `body` that draws a warning.
  ip_address_type:
    on_remove: reset("ipv4")
    doc: "`ipv4`, or `dualstack` for IPv6 too."
  route_key:
    is: unread
    doc: The route to make for `target`, if not `$default`.
  route_selection_expression:
    default: $request.method $request.path
    doc: What picks a request's route. Only a WebSocket API can change it.
  target:
    is: unread
    doc: A URL or the ARN of a function, for which AWS makes a route, an integration and a stage along with the API.
  version:
    valid: length(1, 64)
    doc: A label for this version of the API.
  cors_configuration:
    doc: Lets pages from other origins call an HTTP API.
    fields:
      allow_credentials: Whether their requests may carry cookies and other credentials.
      allow_headers:
        same: any_case
        doc: The headers that they may send.
      allow_methods:
        same: any_case
        doc: The methods that they may use.
      allow_origins:
        same: any_case
        doc: The origins.
      expose_headers:
        same: any_case
        doc: The reply's headers that they may read.
      max_age: How many seconds a browser may remember these settings.
outputs:
  api_endpoint: The URL at which it answers.
  arn:
    value: arn:${partition}:apigateway:${region}::/apis/${id}
    doc: ARN of the API.
  execution_arn:
    value: arn:${partition}:execute-api:${region}:${account_id}:${id}
    doc: Start of the ARNs by which policies name its routes.
  id:
    api: ApiId
    doc: The id that AWS gave it.
created_at: CreatedDate
create:
  - call: CreateApi
    fields: [name, protocol_type, api_key_selection_expression, credentials_arn, description, disable_execute_api_endpoint,
      ip_address_type, route_key, route_selection_expression, target, version, cors_configuration, tags_all]
    find:
      call: GetApis
      is: new
      from: Items
      where: item.Name == name
  - call: ReimportApi
    fields: body
    with:
      FailOnWarnings: ${fail_on_warnings}
  - call: UpdateApi # restores what the document wrote over
    when: body
    fields: [name, description, version, cors_configuration]
  - &dropItsCors
    call: DeleteCorsConfiguration
    when: matches(body, "x-amazon-apigateway-cors") && !cors_configuration
    triggers: body
read: GetApi
update:
  - call: ReimportApi
    when: body
    fields: body
    with:
      FailOnWarnings: ${fail_on_warnings}
  - call: UpdateApi
    is: partial
  - call: UpdateApi
    when: body && changed(body)
    triggers: body
  - *dropItsCors
  - call: UpdateApi
    triggers: body
    clear: DeleteCorsConfiguration
    fields: cors_configuration
  - call: TagResource
    clear: UntagResource
    fields: tags_all
    with:
      ResourceArn: ${arn}
delete: DeleteApi
list: GetApis
