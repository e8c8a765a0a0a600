title: An event-driven service in a new Google project applies once
timing: {operation: 200ms, deployment: 700ms, propagation: 1s}
apply:
  title: create the project and the service
  faults:
    - service: cloudresourcemanager/v1
      call: Projects.SetIamPolicy
      kind: error
      status: 409
      code: ABORTED
      message: There were concurrent policy changes.
      times: 2
    - service: cloudfunctions/v2
      call: Projects.Locations.Functions.Create
      kind: error
      status: 400
      message: Permission denied while using the Eventarc Service Agent.
      times: 2
  outputs: {state: ACTIVE}
  objects: {cloudfunctions2/function: 1, google/iam-member: 4, pubsub/subscription: 1}
change:
  title: edit the code, under the same object name
  outputs: {state: ACTIVE}
  objects: {cloudfunctions2/function: 1}
