resends:
  UpdateResourceInstance: An import cannot tell which parameters are the configuration's.
