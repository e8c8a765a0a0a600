resends:
  UpdateResourceInstance: An import cannot tell which parameters are the configuration's.
namesake:
  beside: Instances may share a name.
