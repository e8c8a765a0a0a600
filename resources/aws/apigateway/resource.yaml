# yaml-language-server: $schema=../../spec.schema.json
resource: aws_api_gateway_resource
doc: One segment of a path in a REST API. Destroy also deletes the paths below it.
use: rest_api_part
import: ${rest_api_id}/${id}

fields:
  parent_id: Id of the path above, such as the API's `root_resource_id`.
  path_part: The segment, such as `orders`, `{id}` or `{proxy+}`.
outputs:
  id: The id that API Gateway gave it.
  path: The whole path.

parents:
  of: aws_api_gateway_resource.id
  equals: ${parent_id}

create:
  call: CreateResource
  find:
    call: GetResources
    with:
      Limit: 500
    shared: ${rest_api_id}
    from: Items
    where: item.ParentId == parent_id && item.PathPart == path_part
read: GetResource
update:
  call: UpdateResource
  changes: path
delete: DeleteResource
