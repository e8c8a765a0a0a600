differences:
  - in: [permissions]
    match: 'create.*: fails without \[\]: Cannot create .* not authorized to perform GetMethodResponse$'
    because: Steady reads a new object back. The official provider first needs that permission for the next plan.
  - in: [planned action]
    match: 'status_code: official "update", Steady "replace"'
    because: The official update patches the response with the new status, which is not there, and fails.
