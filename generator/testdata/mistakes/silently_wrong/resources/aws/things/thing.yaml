resource: aws_thing
doc: Each of these would generate code that compiles and is wrong.
sdk: aws/things
id: ${name}
force_new: [enabled, strict, mode, routes]
fields:
  name: {is: required, doc: Its name.}
  enabled: {api: Mode, type: bool, doc: A bool over an enum.}
  strict: {is: local, type: bool, same: "!new", doc: A bool that is never empty.}
  mode: {is: local, valid: 'one_of("ON", "OFF")', doc: Text.}
  routes:
    doc: A map of structs with no key.
    fields:
      weight: Its share.
plan:
  - {when: mode == ON || strict, fail: A bare word is a name.}
  - {when: 'mode == "OM"', fail: No such value.}
  - {when: 'strict == "true"', fail: A bool is no text.}
create:
  call: CreateThing
  find:
    call: ListOddly
    from: Things
read: GetThing
delete:
  call: DeleteThing
  triggers: name
