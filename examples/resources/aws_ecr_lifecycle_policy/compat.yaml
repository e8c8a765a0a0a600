differences:
  - in: [planned action]
    match: '(policy|to full|to changed): official "replace", Steady "update"'
    because: ECR replaces a policy in one call, so the repository is never without one.
chosen:
  lastEvaluatedAt: It moves with the clock.
