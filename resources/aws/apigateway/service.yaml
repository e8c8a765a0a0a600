# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/apigateway
not_found:
  code: NotFoundException
exists:
  - code: ConflictException
    message: already exists|already has this name
  - code: BadRequestException
    message: name must be unique
rules:
  - code: ConflictException
    message: try again later
    within: timeout
    because: API Gateway takes one change to an API at a time.
    sample:
      resource: aws_api_gateway_method
quotas:
  - {calls: CreateRestApi, requests: 1, per: 3s} # an edge-optimized one takes 30 s, which the retries cover
  - {calls: DeleteRestApi, requests: 1, per: 30s}
  - {calls: PutRestApi, requests: 1, per: 1s}
  - {calls: CreateDeployment, requests: 1, per: 5s}
  - {calls: CreateResource, requests: 5, per: 1s}
  - {calls: DeleteResource, requests: 5, per: 1s}
  - {calls: GetResources, requests: 5, per: 2s}
  - {calls: CreateApiKey, requests: 5, per: 1s}
  - {calls: DeleteApiKey, requests: 5, per: 1s}
  - {calls: UpdateAccount, requests: 1, per: 20s}
  - {calls: UpdateUsagePlan, requests: 1, per: 20s}
  - {requests: 10, per: 1s}
