differences:
  - in: [permissions]
    match: 'update( with a 503)?: fails without \[s3 GetPublicAccessBlock\]'
    because: Steady waits until the change shows, for a policy that follows. The official provider needs the same read to create and to plan.
