differences:
  - in: [object after an update that removes arguments]
    match: 's3/bucket website\.RoutingRules\.\S+: official "[^"]+", Steady ""'
    because: A removed redirect leaves the website too.
