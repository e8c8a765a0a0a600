differences:
  - in: [planned action]
    match: 'to full: official "update", Steady "nothing"'
    because: MFA delete that was never set is off, so saying so is no change.
  - in: [value in state]
    match: 'versioning_configuration.0.mfa_delete: official "", Steady "Disabled"'
    because: MFA delete that was never set is off, so saying so is no change.
