# yaml-language-server: $schema=../../spec.schema.json
resource: aws_cloudwatch_log_stream
doc: A sequence of events in a log group. Destroy deletes its events.
use: [region, owner]
id: ${path(name)}
import: ${path(log_group_name)}:${path(name)}
fields:
  log_group_name: Name of the group.
  name:
    valid: length(1, 512) && matches("^[^:]*$")
    doc: Name of the stream, unique within the group.
outputs:
  arn: ARN of the stream.
created_at: CreationTime
parents: aws_cloudwatch_log_group.name
create: CreateLogStream
read:
  call: DescribeLogStreams
  with:
    LogStreamNamePrefix: ${name}
  from: LogStreams
  where: item.LogStreamName == name
delete: DeleteLogStream
