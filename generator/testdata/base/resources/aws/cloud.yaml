packages: [github.com/aws/aws-sdk-go-v2/service, terraform.local/steady/generator/testdata/sdk/things]
variables: [region, account_id, partition]
not_found:
  code: [ResourceNotFoundException, NotFound]
