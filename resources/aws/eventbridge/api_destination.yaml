# yaml-language-server: $schema=../../spec.schema.json
resource: aws_cloudwatch_event_api_destination
doc: An HTTP endpoint that a rule or a pipe can have as its target.
use: [region, owner]
id: ${name}

fields:
  name: {valid: "length(1, 64)", doc: Name of the destination.}
  description: {valid: "length(0, 512)", doc: What the destination is for.}
  connection_arn: {valid: aws.ValidARN, doc: The connection with its credentials.}
  invocation_endpoint: Its HTTPS URL. A target fills in each `*`.
  http_method: The method of each call, such as `POST`.
  invocation_rate_limit_per_second: {default: 300, valid: "between(1, 2147483647)", doc: Most calls a second.}
outputs:
  arn: {api: ApiDestinationArn, doc: ARN of the destination.}
created_at: CreationTime

create: CreateApiDestination
read: DescribeApiDestination
update: UpdateApiDestination
delete: DeleteApiDestination
