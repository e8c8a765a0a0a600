namesake:
  beside: Names are not unique.
