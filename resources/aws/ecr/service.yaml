# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/ecr # which documents request rates only for pushes and pulls
not_found:
  code: RepositoryNotFoundException
