differences:
  - in: [planned action]
    match: 'status_code: official "update", Steady "replace"'
    because: The official update makes a second response, and leaves the first behind with no resource to manage it.
