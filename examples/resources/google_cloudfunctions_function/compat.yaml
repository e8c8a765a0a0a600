differences:
  - in: [value in state]
    match: 'event_trigger.0.resource: official "projects/.*/steady-test-\w+", Steady "steady-test-\w+"'
    because: An argument keeps its configured spelling, which is what its dependents were planned with.
  - in: [object after an update that removes arguments]
    match: 'cloudfunctions/function (maxInstances|vpcConnectorEgressSettings):'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
  - in: [mask of an update that removes arguments]
    match: '.* names (eventTrigger(.failurePolicy.retry)?|maxInstances|vpcConnector|vpcConnectorEgressSettings);'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
