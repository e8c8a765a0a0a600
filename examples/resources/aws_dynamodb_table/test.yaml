values:
  local_secondary_index.non_key_attributes: A local index cannot change, and the table is not replaced for it.
  ttl: &left A protection or a limit that leaves the configuration stays, as it does officially.
  point_in_time_recovery: *left
  point_in_time_recovery.recovery_period_in_days: *left
  server_side_encryption: *left
  server_side_encryption.kms_key_arn: *left
  on_demand_throughput: *left
  on_demand_throughput.max_read_request_units: *left
  on_demand_throughput.max_write_request_units: *left
  global_secondary_index.on_demand_throughput: *left
  global_secondary_index.on_demand_throughput.max_read_request_units: *left
  global_secondary_index.on_demand_throughput.max_write_request_units: *left
  warm_throughput: &grows DynamoDB cannot lower it.
  warm_throughput.read_units_per_second: *grows
  warm_throughput.write_units_per_second: *grows
  global_secondary_index.warm_throughput: *grows
  global_secondary_index.warm_throughput.read_units_per_second: *grows
  global_secondary_index.warm_throughput.write_units_per_second: *grows
  import_table: It only fills a new table, from a bucket that no example has, and nothing reads it back.
