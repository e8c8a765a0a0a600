# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/dynamodb
exists:
  - code: ResourceInUseException
    message: already exists
rules:
  - code: LimitExceededException
    message: simultaneously
    within: timeout
    because: DynamoDB works on a limited number of tables and indexes at a time.
