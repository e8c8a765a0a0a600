differences:
  - in: [object after an update that removes arguments]
    match: 'kms/key RotationPeriodInDays: official "180", Steady "365"'
    because: A removed period goes back to KMS's default.
