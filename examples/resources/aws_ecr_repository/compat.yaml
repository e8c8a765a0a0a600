differences:
  - in: [schema]
    match: "`encryption_configuration` is list of 0 to 1 blocks"
    because: ECR takes one, and the official provider ignores any more.
