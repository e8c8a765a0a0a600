resource: aws_defined_thing
doc: A thing whose name is not unique, and whose definition overwrites its arguments.
sdk: aws/things
fields:
  name: {is: required, doc: Its name.}
  types: Put back item by item.
  body: {is: unread, doc: Its definition.}
outputs:
  id: Chosen by the cloud.
created_at: Created
create:
  - call: CreateThing
    find: {call: GetThings, is: new, from: Things, where: item.Name == name}
  - &define {call: DefineThing, fields: body, restore: UpdateThing}
read: GetThing
update: [UpdateThing, *define]
delete: DeleteThing
list: none
