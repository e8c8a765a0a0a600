differences:
  - in: [value in state]
    match: 'build_config.0.source.0.storage_source.0.generation: official "\*", Steady ""'
    because: A generation that the configuration does not set would pin the function to old code.
chosen:
  build: Each deployment has a build of its own.
