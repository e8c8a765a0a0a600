differences:
  - in: [schema]
    match: '`(state|is_enabled)` is computed'
    because: Removing `state` plans to enable the rule. The official provider plans nothing, and enables it with the next update.
  - in: [planned value, value in state]
    match: 'event_pattern: '
    because: State keeps the pattern as it is written. Both providers send the same compact form.
