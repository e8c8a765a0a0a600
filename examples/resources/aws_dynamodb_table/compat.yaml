differences:
  - in: [object in the cloud, object after an update]
    match: 'dynamodb/table GlobalSecondaryIndexes\.\d\.Projection\.NonKeyAttributes'
    because: The same set is sent in another order.
  - in: [planned action]
    match: 'attribute(\.name)?: official "update", Steady "nothing"'
    because: DynamoDB takes attributes only along with a new index, so the official update sends nothing.
unserved:
  replica: &global Global tables are not served.
  global_table_witness: *global
  import_table: &empty Only an empty table can be made.
  restore_backup_arn: *empty
  restore_date_time: *empty
  restore_source_name: *empty
  restore_source_table_arn: *empty
  restore_to_latest_time: *empty
