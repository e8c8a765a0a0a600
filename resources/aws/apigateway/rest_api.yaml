# yaml-language-server: $schema=../../spec.schema.json
resource: aws_api_gateway_rest_api
doc: |
  A REST API in API Gateway. Its paths come from an OpenAPI definition in `body`, or from other resources. Where both
  the definition and an argument give a setting, the argument wins. A setting whose argument is removed, or is `""`,
  stays as it is, since the definition or another resource may own it.
use: [region, rest_api_tags, owner]
lock: rest api ${id}

fields:
  name: Name of the API. Several may have the same.
  description: What the API is for.
  api_key_source: Where a request's API key comes from, `HEADER` or `AUTHORIZER`. Defaults to `HEADER`.
  binary_media_types:
    on_remove: keep
    doc: Media types whose payloads are not text.
  disable_execute_api_endpoint:
    on_remove: keep
    doc: Whether the API answers only under custom domain names.
  minimum_compression_size:
    valid: integer
    same: '!old && new == "-1"'
    encode: 'self == "-1" ? null : self'
    doc: Size in bytes from which a reply is compressed, or -1 for never.
  policy:
    as: quotedPolicy
    same: samePolicy
    valid: aws.ValidPolicy
    doc: JSON policy that says who may call the API.
  endpoint_configuration:
    is: computed
    on_remove: keep
    doc: Where the API can be reached.
    fields:
      types:
        mask: /endpointConfiguration/types/0
        valid: length(1, 1)
        doc: One of `EDGE`, `REGIONAL` and `PRIVATE`.
      ip_address_type: Either `ipv4` or `dualstack`.
      vpc_endpoint_ids:
        mask: /endpointConfiguration/vpcEndpointIds
        on_remove: keep
        doc: The VPC endpoints of a private API.
  body:
    is: unread
    doc: An OpenAPI definition, as JSON or YAML. Removing it leaves the API's paths as they are.
  parameters:
    is: unread
    doc: Options for importing the definition, such as `basepath`.
  put_rest_api_mode:
    is: local
    default: overwrite
    valid: one_of("overwrite", "merge")
    doc: Whether the definition replaces all the API's paths, or is merged into them.
  fail_on_warnings:
    is: local
    doc: Whether a warning about the definition fails its import.
outputs:
  id:
    api: [Id, RestApiId]
    doc: The id that API Gateway gave it.
  arn:
    value: arn:${partition}:apigateway:${region}::/restapis/${id}
    doc: ARN of the API.
  execution_arn:
    value: arn:${partition}:execute-api:${region}:${account_id}:${id}
    doc: Start of the ARNs of its methods, as in a Lambda permission's `source_arn`.
  root_resource_id: Id of the path `/`.
  created_date: When the API was made.
created_at: created_date

create:
  - call: CreateRestApi
    find:
      call: GetRestApis
      is: new
      from: Items
      with:
        Limit: 500
      where: item.Name == name
  - &import
    call: PutRestApi
    when: body
    fields: [body, parameters]
    with:
      Mode: ${put_rest_api_mode}
      FailOnWarnings: ${fail_on_warnings}
    restore: UpdateRestApi
read: GetRestApi
update:
  - UpdateRestApi
  - *import
delete: DeleteRestApi
