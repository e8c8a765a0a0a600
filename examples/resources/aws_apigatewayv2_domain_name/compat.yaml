differences:
  - in: [mask of an update that removes arguments, object after an update that removes arguments]
    match: apigatewayv2 UpdateDomainName names routingMode|apigatewayv2/domain-name routingMode
    because: A routing_mode that leaves the configuration goes back to AWS's default.
