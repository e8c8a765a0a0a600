differences:
  - in: [object in the cloud, object after an update]
    match: 'dynamodb/table GlobalSecondaryIndexes\.\d\.Projection\.NonKeyAttributes'
    because: The same set is sent in another order.
  - in: [planned action]
    match: 'attribute(\.name)?: official "update", Steady "nothing"'
    because: DynamoDB takes attributes only along with a new index, so the official update sends nothing.
  - in: [planned action]
    match: '(import_table|restore_date_time|restore_to_latest_time): official "replace", Steady "update"'
    because: An origin that leaves the configuration keeps the table and its items.
