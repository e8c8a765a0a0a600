# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_integration_response
doc: Shapes what a backend of a WebSocket API answers.
use: http_api_part
import: ${api_id}/${integration_id}/${id}
fields:
  integration_response_key: The answers that it is for, as a pattern between slashes or as `$default`.
  content_handling_strategy: "`CONVERT_TO_BINARY` or `CONVERT_TO_TEXT`."
  response_templates: Templates for the answer, by key.
  template_selection_expression: What picks one of them.
outputs:
  id: The id that AWS gave it.
create:
  call: CreateIntegrationResponse
  find:
    call: GetIntegrationResponses
    from: Items
    where: item.IntegrationResponseKey == integration_response_key
read: GetIntegrationResponse
update:
  call: UpdateIntegrationResponse
  is: partial
delete: DeleteIntegrationResponse
