resends:
  UpdateStateMachine: An import cannot see `publish`. A revision that has a version gets no second one.
values:
  logging_configuration: &left A block that leaves the configuration stays, as it does officially.
  tracing_configuration: *left
