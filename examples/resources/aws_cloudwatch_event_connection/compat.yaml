differences:
  - in: [object after an update that removes arguments]
    match: 'eventbridge/connection Description: '
    because: A removed description leaves the cloud. The official provider plans that, and never sends it.
chosen:
  SecretArn: &suffix A secret's ARN ends in random letters.
  secret_arn: *suffix
