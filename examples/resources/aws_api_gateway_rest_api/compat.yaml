differences:
  - in: [planned value, value in state]
    match: 'put_rest_api_mode: official "", Steady "overwrite"'
    because: State shows the default that both providers use.
  - in: [object after an update]
    match: 'apigateway/rest-api minimumCompressionSize: official "", Steady "0"'
    because: After a definition is imported, the official provider takes no compression for a size of 0, and does not put that back.
