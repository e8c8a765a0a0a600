differences:
  - in: [schema]
    match: '`rule\.[\w.]+` is list of 0 to 1 blocks'
    because: The official provider has the same limit, but its schema does not show it.
  - in: [schema]
    match: '`rule\.[\w.]+` is optional \w+ \(official: computed optional'
    because: A computed argument inside a list would keep its old value when it is removed.
  - in: [planned action]
    match: 'rule.expiration.expired_object_delete_marker: official "nothing", Steady "update"'
    because: The cloud holds what is written, and this was not.
  - in: [planned action]
    match: 'transition_default_minimum_object_size: official "refuse'
    because: Steady leaves it to S3 which values there are.
