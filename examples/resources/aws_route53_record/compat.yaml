differences:
  - in: [planned action]
    match: 'type: official "replace", Steady "update"'
    because: The new type takes the place of the old in one change, so the name never stops answering.
