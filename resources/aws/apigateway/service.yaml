# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/apigateway
not_found:
  code: NotFoundException
rules:
  - code: ConflictException
    message: try again later
    within: timeout
    because: API Gateway takes one change to an API at a time.
quotas:
  - {calls: CreateRestApi, requests: 1, per: 3s}
  - {calls: DeleteRestApi, requests: 1, per: 30s}
  - {calls: PutRestApi, requests: 1, per: 1s}
  - {requests: 10, per: 1s}
