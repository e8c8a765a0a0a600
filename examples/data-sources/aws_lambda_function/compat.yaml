differences:
  - in: [value in state]
    match: 'reserved_concurrent_executions: official ""'
    because: It gives the function's own, also when a version is read.
