title: A Lambda stack with a new role applies once, and its alias follows new code
timing: {deployment: 300ms, propagation: 500ms}
apply:
  title: create the stack
  faults:
    - service: lambda
      call: CreateFunction
      kind: state
      code: InsufficientRolePermissions
      message: The function's execution role doesn't have permission to perform this operation.
      times: 1
  # The version's number is not checked: a function that is created again uses one up.
  objects: {lambda/function: 1, lambda/function-version: 1, lambda/alias: 1, lambda/permission: 1, lambda/event-source-mapping: 1}
change:
  title: edit the code
  objects: {lambda/function-version: 2}
