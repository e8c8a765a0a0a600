resends:
  Projects.Secrets.Patch: Google returns neither ttl nor rotation_period.
