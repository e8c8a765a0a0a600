# yaml-language-server: $schema=../cloud.schema.json
packages: github.com/IBM/platform-services-go-sdk
elsewhere:
  secretsmanagerv2: github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2
  certificatemanager: terraform.local/steady/provider/ibm/certificatemanager
variables: [region, account_id]
not_found:
  - status: [404, 410]
quotas:
  - sdk: ibm/secretsmanagerv2
    requests: 20
    per: 1s
