differences:
  - in: [object in the cloud, object after an update, value in state]
    match: '(apigateway/api-key )?value: official "[A-Z2-7]{40}", Steady "[A-Z2-7]{40}"'
    because: API Gateway makes up a value for each key that has none.
