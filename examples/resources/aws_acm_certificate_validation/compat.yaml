differences:
  - in: [planned action]
    match: '(validation_record_fqdns|to full): official "replace", Steady "update"'
    because: The certificate is issued already, so there is nothing to wait for again.
  - in: [value in state]
    match: 'id: official "0001-01-01'
    because: The official provider takes the time of issue from before its wait, when there may be none.
