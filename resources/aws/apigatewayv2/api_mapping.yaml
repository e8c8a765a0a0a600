# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_api_mapping
doc: Serves a stage of an API under a domain name of your own.
use: [region, owner]
import: ${id}/${domain_name}
force_new: api_id
fields:
  api_mapping_key: The path under which it is served. Defaults to the root.
  stage: Name of the stage.
outputs:
  id: The id that AWS gave it.
parents:
  of: aws_apigatewayv2_domain_name.arn
  equals: arn:${partition}:apigateway:${region}::/domainnames/${domain_name}
lock: domain name ${domain_name}
create:
  call: CreateApiMapping
  find:
    call: GetApiMappings
    from: Items
    where: item.ApiMappingKey == api_mapping_key
read: GetApiMapping
update:
  call: UpdateApiMapping
  is: partial
  with:
    ApiId: ${api_id}
delete: DeleteApiMapping
