differences:
  - in: [planned action]
    match: 'recursive_loop: official "refuse: Invalid String Enum Value", Steady "update"'
    because: Only the configuration's value is checked, so one in state that Lambda has added since does not stop a plan.
