namesake:
  beside: Certificates may share a name and domains.
