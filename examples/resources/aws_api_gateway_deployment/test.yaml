namesake:
  beside: Deployments have no name.
unverified:
  triggers: They are in no reply.
