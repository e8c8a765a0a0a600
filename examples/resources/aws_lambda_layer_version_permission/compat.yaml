differences:
  - in: [planned action]
    match: 'skip_destroy: official "replace", Steady "update"'
    because: Asking to keep a permission must not remove it first.
