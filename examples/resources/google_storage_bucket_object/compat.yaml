differences:
  - in: [planned action]
    match: 'source: official "replace", Steady "update"'
    because: A new path uploads in place, so a mistyped one leaves the object intact.
  - in: [planned value]
    match: 'detect_md5hash: official "", Steady "different hash"'
    because: The placeholder is also planned beside source_md5hash.
zero_is_absent:
  eventBasedHold: A hold is off unless it is set.
  temporaryHold: A hold is off unless it is set.
