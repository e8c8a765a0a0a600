differences:
  - in: [object after an update that removes arguments]
    match: 'eventbridge/api-destination Description: '
    because: A removed description leaves the cloud. The official provider plans that, and never sends it.
