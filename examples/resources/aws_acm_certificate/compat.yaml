differences:
  - in: [planned action]
    match: 'options(\.export)?: official "update", Steady "replace"'
    because: ACM does not change export on a certificate that exists.
chosen:
  IssuedAt: It is a time, in seconds.
  NotBefore: It is a time, in seconds.
  NotAfter: It is a time, in seconds.
