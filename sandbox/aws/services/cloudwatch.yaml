quota:
  code: Throttling
  calls: {DescribeAlarms: 9, PutMetricAlarm: 3, DeleteAlarms: 3, ListTagsForResource: 10, TagResource: 20, UntagResource: 20}
objects:
  MetricAlarm: {read: DescribeAlarms, id: "${AlarmArn}", input: {ResourceARN: "${AlarmArn}"}}
