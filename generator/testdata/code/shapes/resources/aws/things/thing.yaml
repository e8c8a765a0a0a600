resource: aws_thing
doc: A thing with unions, maps of structs and of lists, items by key, an enum as a bool, patches and a write for each item.
sdk: aws/things
id: ${name}
force_new: [action, fallback, route, group, hash_key, range_key]
fields:
  name: {is: required, doc: Its name.}
  action:
    doc: A list of unions.
    fields: &action
      notify: A member that is text.
      forward:
        doc: A member that is a struct.
        fields:
          queue: Where to.
  fallback: {doc: One union., fields: *action}
  route:
    doc: A map of structs.
    fields:
      path: {is: [required, map_key], doc: Its key.}
      weight: Its share.
  group:
    doc: A map of lists.
    fields:
      name: {is: [required, map_key], doc: Its key.}
      members: {type: list(string), doc: Its list.}
  hash_key: {api: 'Keys[KeyType == "HASH"].Name', doc: An item by key.}
  range_key: {api: 'Keys[KeyType == "RANGE"].Name', same: '!new && old == hash_key', doc: Another.}
  enabled:
    api: Mode
    type: bool
    encode: 'self ? "ON" : "OFF"'
    decode: self == "ON"
    doc: An enum as a bool.
  types: Patched item by item.
  index:
    type: set(block)
    doc: Changed one at a time.
    fields:
      name: {api: IndexName, is: [required, key], doc: Its name.}
      size: Its size.
states:
  at: Indexes[*].Status
  done: ACTIVE
create: CreateThing
read: GetThing
update:
  - UpdateThing
  - call: ChangeIndex
    for_each: removed(index)
    with:
      Remove.IndexName: ${item.name}
  - call: ChangeIndex
    for_each: added(index)
    into: Add
    fail: ${reply.Failures[0].Message}
    wait: ready
  - call: ChangeIndex
    for_each: updated(index)
    into: Resize
delete: DeleteThing
