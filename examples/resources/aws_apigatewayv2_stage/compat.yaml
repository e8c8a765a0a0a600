differences:
  - in: [change from outside]
    match: apigatewayv2/stage accessLogSettings
    because: Access logs that the configuration lacks are turned off. The official provider plans that, but leaves them on.
  - in: [object after an update that removes arguments]
    match: apigatewayv2/stage defaultRouteSettings.loggingLevel
    because: A logging_level that leaves the configuration goes back to OFF.
