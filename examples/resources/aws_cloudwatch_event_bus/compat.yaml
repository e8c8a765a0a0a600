differences:
  - in: [change from outside, object after an update that removes arguments]
    match: 'eventbridge/event-bus LogConfig\.'
    because: Both providers plan to remove a `log_config` that is not configured. Steady's update also turns the logging off.
