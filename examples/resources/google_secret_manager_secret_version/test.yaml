namesake:
  beside: Each create adds a further version.
