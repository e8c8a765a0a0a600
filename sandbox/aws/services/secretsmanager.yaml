objects:
  Secret:
    details: [GetSecretValue, GetResourcePolicy]
    gone_with: DeletedDate
  ResourcePolicy: {hidden: true} # these two are parts of their secret
  SecretValue: {hidden: true}
