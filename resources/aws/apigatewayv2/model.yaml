# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_model
doc: A JSON schema against which a WebSocket API checks messages.
use: http_api_part
import: ${api_id}/${id}
fields:
  name:
    valid: length(1, 128) && matches("^[0-9A-Za-z]+$")
    doc: Its name, of letters and digits, unique within the API.
  content_type:
    valid: length(1, 256)
    doc: Such as `application/json`.
  description:
    valid: length(1, 128)
  schema:
    valid: json && length(1, 32768)
    same: json
    doc: The schema, in draft 4.
outputs:
  id: The id that AWS gave it.
create:
  call: CreateModel
  find:
    call: GetModels
    from: Items
    where: item.Name == name
read: GetModel
update:
  call: UpdateModel
  is: partial
delete: DeleteModel
