differences:
  - in: [object after an update]
    match: apigatewayv2/integration responseParameters.404
    because: New mappings for a status code take one apply. The official provider's first apply removes them.
  - in: [value in state]
    match: passthrough_behavior
    because: AWS returns none for an HTTP API, and state holds the default. Neither provider plans a change for it.
