# yaml-language-server: $schema=../../spec.schema.json
# For what lives inside an HTTP or WebSocket API.
use: [region, owner]
fields:
  api_id: The API that it belongs to.
lock: API ${api_id}
