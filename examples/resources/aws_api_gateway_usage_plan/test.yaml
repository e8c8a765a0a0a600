namesake:
  beside: Usage plans may share a name.
