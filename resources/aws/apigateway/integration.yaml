# yaml-language-server: $schema=../../spec.schema.json
resource: aws_api_gateway_integration
doc: What a REST API's method calls. Create replaces any integration that the method has. Destroy also deletes its responses.
use: rest_method_part
id: agi-${rest_api_id}-${resource_id}-${http_method}
import: ${rest_api_id}/${resource_id}/${http_method}
force_new: [type, integration_http_method, credentials, passthrough_behavior]

fields:
  type: One of `AWS_PROXY`, `AWS`, `HTTP_PROXY`, `HTTP` and `MOCK`.
  uri: What to call, such as a function's `invoke_arn` or a URL.
  integration_http_method:
    api: [IntegrationHttpMethod, HttpMethod]
    doc: The verb of that call, which for a function is `POST`.
  credentials: ARN of the role with which API Gateway calls it.
  connection_type:
    default: INTERNET
    doc: Either `INTERNET` or `VPC_LINK`.
  connection_id: Id of the VPC link.
  integration_target:
    valid: aws.ValidARN
    doc: ARN of the load balancer behind that link.
  request_parameters: Where the call's headers, path and query come from.
  request_templates: Templates for the call's body, by content type.
  passthrough_behavior: What becomes of a body that no template fits. One of `WHEN_NO_MATCH`, `WHEN_NO_TEMPLATES` and `NEVER`.
  content_handling: Either `CONVERT_TO_BINARY` or `CONVERT_TO_TEXT`.
  response_transfer_mode:
    decode: coalesce(self, "BUFFERED")
    on_remove: reset("BUFFERED")
    doc: Either `BUFFERED` or `STREAM`.
  timeout_milliseconds:
    api: TimeoutInMillis
    default: 29000
    valid: between(50, 900000)
  cache_key_parameters: The method's parameters that tell cached replies apart.
  cache_namespace:
    on_remove: reset(resource_id)
    doc: Integrations with the same one share cached replies. Defaults to `resource_id`.

parents:
  of: aws_api_gateway_method.id
  equals: agm-${rest_api_id}-${resource_id}-${http_method}

# No upsert: a deployment passes create_before_destroy on to its integrations, whose successors then meet them.
create:
  call: PutIntegration
  idempotent: true
  rules:
    - code: NotFoundException
      message: Invalid Method identifier
      within: 1m
      because: A method that this resource does not refer to may be on its way.
read: GetIntegration
update:
  - UpdateIntegration
  - call: UpdateIntegration
    fields: cache_key_parameters
    triggers: request_parameters
    via: patchCacheKeys
delete: DeleteIntegration

rules:
  - calls: UpdateIntegration
    code: BadRequestException
    message: Invalid mapping expression parameter
    within: 10s
    because: A method's new parameter takes a moment before it can be mapped, or be a cache key.
