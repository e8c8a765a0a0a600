# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/apigatewayv2
not_found:
  code: NotFoundException
exists:
  code: [ConflictException, BadRequestException]
  message: already exists
rules:
  - code: ConflictException
    message: try again later
    within: timeout
    because: API Gateway takes one change to an API at a time.
quotas:
  - {calls: CreateDeployment, requests: 1, per: 5s}
  - {calls: CreateDomainName, requests: 1, per: 30s}
  - {calls: UpdateDomainName, requests: 1, per: 30s}
  - {calls: DeleteDomainName, requests: 1, per: 30s}
  - {calls: CreateVpcLink, requests: 1, per: 15s}
  - {calls: DeleteVpcLink, requests: 1, per: 30s}
  - {requests: 10, per: 1s}
