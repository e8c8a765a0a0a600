differences:
  - in: [schema]
    match: "`target_prefix` is optional string"
    because: The prefix may be empty, and Steady refuses an empty value for a required argument.
