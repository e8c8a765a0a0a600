namesake:
  beside: A deployment has no name.
