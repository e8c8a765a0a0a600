# yaml-language-server: $schema=../../spec.schema.json
resource: aws_dynamodb_table_item
doc: One item of a table, such as a setting. Create refuses to overwrite an item with the same key.
use: [region, owner]
id: ${table_name}|${hash_key}|${key_values}
import: none
force_new: range_key

fields:
  table_name: Name of the table.
  hash_key: Name of the table's partition key.
  range_key: {is: unread, doc: "Name of its sort key, if it has one."}
  item:
    same: sameItem
    valid: validItem
    doc: 'The item as DynamoDB JSON, such as `{"id": {"S": "a"}}`. New values of its keys move it.'
locals:
  key_values: {type: string}
parents:
  of: aws_dynamodb_table.arn
  equals: arn:${partition}:dynamodb:${region}:${account_id}:table/${table_name}

create:
  - hook: noteKeyValues
  - call: PutItem
    hook: putItem
    is: upsert # so that the look must pass: under the wrong keys, an item could be put but never read or deleted
    fields: [table_name, hash_key, range_key, item]
read: {call: GetItem, hook: getItem, fields: item}
update: {call: UpdateItem, hook: updateItem, fields: item, changes: id}
delete: {call: DeleteItem, hook: deleteItem}
list: none

exists:
  code: ConditionalCheckFailedException
rules:
  - code: ProvisionedThroughputExceededException
    within: timeout
    because: The table's capacity refills each second.
  - code: [TransactionConflictException, ReplicatedWriteConflictException]
    within: 2m
    because: Another write to the item was under way.
