namesake:
  beside: Each create publishes a further version.
