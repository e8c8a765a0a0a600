differences:
  - in: [change from outside]
    match: 'lambda/permission exists: official leaves "true"'
    because: The unrelated change makes the URL private, so the public statements that Steady added for it go.
zero_is_absent:
  Cors.AllowCredentials: It is off unless it is set.
  Cors.MaxAge: Lambda takes none for 0.
