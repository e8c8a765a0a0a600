# yaml-language-server: $schema=../../spec.schema.json
resource: aws_api_gateway_api_key
doc: A key by which usage plans tell the callers of REST APIs apart.
use: [region, rest_api_tags, owner]
force_new: value

fields:
  name: Its name. Several may have the same.
  description:
    default: Managed by Terraform
  enabled:
    default: true
  customer_id: The caller's id in AWS Marketplace.
  value:
    valid: length(20, 128)
    doc: The key itself. API Gateway makes one up when it is unset.
outputs:
  id:
    api: [Id, ApiKey]
    doc: The id that API Gateway gave it.
  arn:
    value: arn:${partition}:apigateway:${region}::/apikeys/${id}
created_at: created_date

create:
  call: CreateApiKey
  find:
    call: GetApiKeys
    is: new
    with:
      NameQuery: ${name}
    from: Items
    where: item.Name == name
read:
  call: GetApiKey
  with:
    IncludeValue: true
update: UpdateApiKey
delete: DeleteApiKey
