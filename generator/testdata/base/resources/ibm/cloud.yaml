packages:
  - github.com/IBM/platform-services-go-sdk
  - github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2
variables: [region, account_id]
not_found:
  status: 404
