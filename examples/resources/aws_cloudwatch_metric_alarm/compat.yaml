differences:
  - in: [object after an update]
    match: 'cloudwatch/metric-alarm EvaluateLowSampleCountPercentile: official "ignore", Steady ""'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
