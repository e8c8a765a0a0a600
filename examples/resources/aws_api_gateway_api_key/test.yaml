namesake:
  beside: Keys may share a name.
