# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_route_response
doc: Lets a route of a WebSocket API answer the client.
use: http_api_part
import: ${api_id}/${route_id}/${id}
fields:
  route_response_key: "`$default`."
  model_selection_expression: What picks one of `response_models`.
  response_models: Names of the models of the answer, by key.
outputs:
  id: The id that AWS gave it.
create:
  call: CreateRouteResponse
  find:
    call: GetRouteResponses
    from: Items
    where: item.RouteResponseKey == route_response_key
read: GetRouteResponse
update:
  call: UpdateRouteResponse
  is: partial
delete: DeleteRouteResponse
