# yaml-language-server: $schema=../../spec.schema.json
# For what lives in one of API Gateway's REST APIs.
use: [region, owner]
lock: rest api ${rest_api_id}
fields:
  rest_api_id: Id of the API.
