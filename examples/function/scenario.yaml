title: A first deployment that cannot fetch its source is deleted and made again
timing: {operation: 300ms, deployment: 700ms, propagation: 1s}
apply:
  title: create the project and deploy
  faults:
    - service: cloudfunctions/v1
      call: Projects.Locations.Functions.Create
      kind: operation
      code: "3"
      message: Failed to retrieve function source code
      times: 1
    - service: cloudfunctions/v1
      call: Projects.Locations.Functions.Create
      kind: operation
      code: "7"
      message: Failed to retrieve function source code
      times: 1
  outputs: {status: ACTIVE, version: "1"}
  objects: {cloudfunctions/function: 1}
change:
  title: edit the code, under the same object name
  outputs: {status: ACTIVE, version: "2"}
  objects: {cloudfunctions/function: 1}
