# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_caller_identity
doc: Who the provider's AWS credentials belong to.
sdk: aws/sts
id: ${account_id}
outputs:
  account_id:
    api: Account
    doc: Id of the account.
  arn: ARN of the user or of the role's session.
  user_id: Unique id of the user or session.
read:
  call: GetCallerIdentity
  via: aws.Caller
