resends:
  UpdateResourceInstance: An import cannot tell which parameters are the configuration's.
namesake:
  beside: Instances may share a name.
values:
  service_endpoints: Each service has its own default, which IBM does not report, so the instance keeps what it has.
