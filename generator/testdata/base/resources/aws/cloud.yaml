packages: github.com/aws/aws-sdk-go-v2/service
variables: [region, account_id, partition]
not_found:
  code: [ResourceNotFoundException, NotFound]
