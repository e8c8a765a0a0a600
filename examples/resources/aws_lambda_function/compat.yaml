differences:
  - in: [object after an update that removes arguments]
    match: 'lambda/function(-version)? (EphemeralStorage|LoggingConfig)\.'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
