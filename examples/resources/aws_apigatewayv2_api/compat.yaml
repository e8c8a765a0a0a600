differences:
  - in: [object after an update]
    match: 'apigatewayv2/api version: official "second", Steady "first"'
    because: The cloud holds what is written. Officially a new document's version wins, until the next apply puts the argument's back.
  - in: [mask of an update]
    match: apigatewayv2 UpdateApi names (apiKey|route)SelectionExpression;
    because: After a new document, Steady sends all the settings again, and the official provider three of them.
