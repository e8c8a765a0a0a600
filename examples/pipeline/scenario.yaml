title: An event pipeline with new roles applies once, and a lost reply publishes no second version
timing: {propagation: 500ms}
apply:
  title: create the pipeline
  faults:
    - {service: sfn, call: CreateStateMachine, kind: error, code: AccessDeniedException, message: The state machine IAM Role is not authorized to access the Log Destination, times: 1}
    - {service: eventbridge, call: PutTargets, kind: lost, times: 1}
  outputs: {version: 1}
  objects: {eventbridge/rule: 1, eventbridge/target: 1, sfn/state-machine: 1, sqs/queue: 2}
change:
  title: skip empty files
  faults:
    - {service: sfn, call: UpdateStateMachine, kind: lost, status: 500, times: 1}
  outputs: {version: 2}
