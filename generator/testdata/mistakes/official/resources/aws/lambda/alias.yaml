resource: aws_lambda_alias
doc: An alias that does not agree with its official schema.
sdk: aws/lambda
use: region
id: ${function_name}/${name}
omit: routing
timeouts: {destroy: 1m}
fields:
  arn:
    api: AliasArn
  description:
    fields:
      text: No such thing.
create: CreateAlias
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
