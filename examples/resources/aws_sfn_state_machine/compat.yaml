differences:
  - in: [planned action]
    match: 'encryption_configuration\.kms_data_key_reuse_period_seconds: official "nothing", Steady "update"'
    because: The official provider overlooks some changes to this number. Steady sends what is written.
