values:
  evaluation_criteria: It stands in place of the arguments that minimal.tf needs. TestPromQLAlarm tries it.
