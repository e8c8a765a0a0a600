# yaml-language-server: $schema=../../spec.schema.json
# For a REST API's method, and what lives in one.
use: rest_api_part
fields:
  resource_id: Id of the path.
  http_method:
    valid: one_of("ANY", "DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT")
    doc: The method's verb, or `ANY`.
