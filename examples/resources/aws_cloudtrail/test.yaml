values:
  cloud_watch_logs_group_arn: CloudTrail takes a log group and its role only together.
  cloud_watch_logs_role_arn: CloudTrail takes a log group and its role only together.
