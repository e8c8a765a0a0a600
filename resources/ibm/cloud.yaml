# yaml-language-server: $schema=../cloud.schema.json
packages:
  - github.com/IBM/platform-services-go-sdk
  - github.com/IBM/secrets-manager-go-sdk/v2/secretsmanagerv2
  - terraform.local/steady/provider/ibm/certificatemanager
variables: [region, account_id]
not_found:
  - status: [404, 410]
rules:
  - status: [408, 520, 521, 522, 523, 524, 599]
    within: 2m
    because: The gateway in front of the service lost its way there, which usually passes.
    sample:
      status: 520
      resource: ibm_resource_instance
