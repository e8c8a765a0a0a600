differences:
  - in: [value in state]
    match: 'project: official ""'
    because: It is also filled in when the secret's full name gives it.
