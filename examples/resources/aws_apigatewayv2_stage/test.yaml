values:
  deployment_id: A stage always keeps the deployment that it serves.
  route_settings.logging_level: It is computed, so a route keeps its level until it is set to OFF or its block goes.
