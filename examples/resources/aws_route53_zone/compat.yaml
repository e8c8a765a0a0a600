differences:
  - in: [object after an update that removes arguments]
    match: route53/hosted-zone AcceleratedRecoveryStatus
    because: Accelerated recovery that leaves the configuration is turned off.
