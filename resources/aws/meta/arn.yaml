# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_arn
doc: Takes an ARN apart. Reading it makes no call.
id: ${path(arn)}
fields:
  arn:
    is: local
    valid: aws.ValidARN
    doc: The ARN.
outputs:
  partition: Its partition, such as `aws`.
  service: Its service, such as `sqs`.
  region: Its region. Empty for a global service.
  account: Its account, if it names one.
  resource: All that follows the account.
read:
  hook: readARN
  fields: [partition, service, region, account, resource]
