# yaml-language-server: $schema=../../spec.schema.json
resource: aws_cloudwatch_metric_alarm
doc: Watches a metric, an expression or a PromQL query, and acts when it crosses a threshold. Create refuses to overwrite an alarm of the same name.
use: [region, tags, owner]
id: ${path(alarm_name)}

fields:
  alarm_name:
    role: name
    valid: length(1, 255)
    doc: Name of the alarm.
  alarm_description:
    valid: length(0, 1024)
    doc: What the alarm is for.
  actions_enabled:
    default: true
    doc: Whether a change of state runs the actions.
  alarm_actions: ARNs of the topics, functions and other targets that are told of an alarm.
  ok_actions: The same for a return to normal.
  insufficient_data_actions: The same for a lack of data.
  metric_name:
    exactly_one_of: [metric_query, evaluation_criteria]
    valid: length(1, 255)
    doc: The one metric to watch.
  namespace:
    conflicts_with: &other_sources [metric_query, evaluation_criteria]
    doc: Its namespace, such as `AWS/Lambda`.
  dimensions:
    conflicts_with: *other_sources
    doc: Its dimensions.
  period:
    conflicts_with: *other_sources
    doc: Seconds that one data point covers.
  statistic:
    conflicts_with: [extended_statistic, metric_query, evaluation_criteria]
    doc: How a period's values are summed up, such as `Sum` or `Average`.
  extended_statistic:
    conflicts_with: *other_sources
    doc: A percentile or trimmed statistic in its place, such as `p99`.
  unit: The unit that the values must have.
  metric_query:
    api: Metrics
    doc: Metrics and expressions over them, one of which the alarm watches.
    fields:
      return_data:
        is: always # CloudWatch's default is true
        default: false
        doc: Marks the one that is watched.
      metric:
        api: MetricStat
        doc: A metric, in place of `expression`.
        fields:
          metric_name: {api: Metric.MetricName}
          namespace: {api: Metric.Namespace}
          dimensions: {api: Metric.Dimensions}
  evaluation_criteria:
    conflicts_with: [unit, threshold, threshold_metric_id, comparison_operator, evaluation_periods, datapoints_to_alarm]
    doc: A PromQL query to watch.
  evaluation_interval:
    required_with: evaluation_criteria
    doc: Seconds between two runs of that query.
  comparison_operator: How the value is held against the threshold, such as `GreaterThanThreshold`.
  threshold:
    encode: "threshold_metric_id || evaluation_criteria ? null : coalesce(self, 0)"
    conflicts_with: threshold_metric_id
    doc: The value to compare with.
  threshold_metric_id: The `metric_query` whose anomaly band is the threshold.
  evaluation_periods:
    valid: between(1, 2147483647)
    doc: How many of the latest periods count.
  datapoints_to_alarm:
    valid: between(1, 2147483647)
    doc: How many of those must breach. Defaults to all.
  treat_missing_data:
    default: missing
    encode: "evaluation_criteria ? null : self"
    doc: What a period with no data counts as, one of `missing`, `ignore`, `breaching` and `notBreaching`.
  evaluate_low_sample_count_percentiles:
    api: EvaluateLowSampleCountPercentile
    on_remove: clear
    doc: Whether to `evaluate` or `ignore` a percentile of too few values.
outputs:
  arn:
    api: AlarmArn
    doc: ARN of the alarm.

plan:
  - when: metric_name && !comparison_operator || metric_name && !evaluation_periods || metric_query && !comparison_operator || metric_query && !evaluation_periods
    fail: an alarm on metrics needs comparison_operator and evaluation_periods
  - when: metric_name && !statistic && !extended_statistic
    fail: metric_name needs a statistic or an extended_statistic

create:
  call: PutMetricAlarm
  is: upsert
  idempotent: true
read:
  - call: DescribeAlarms
    with: {AlarmNames: "${alarm_name}", AlarmTypes: MetricAlarm}
    from: MetricAlarms
    where: item.AlarmName == alarm_name
  - call: ListTagsForResource
    fields: tags_all
update:
  - call: PutMetricAlarm
    is: whole
  - call: TagResource
    clear: UntagResource
    fields: tags_all
delete:
  call: DeleteAlarms
  with: {AlarmNames: "${alarm_name}"}

list:
  call: DescribeAlarms
  from: MetricAlarms
