# yaml-language-server: $schema=../../spec.schema.json
resource: aws_sfn_state_machine
doc: A Step Functions workflow. A plan has AWS check a new definition. Create never takes over an existing state machine.
use: [prefixed_name, region, tags, owner]
id: ${arn}
timeouts: {create: 5m, update: 5m, delete: 5m}
force_new: type

fields:
  name:
    valid: length(0, 80) && matches("^[\\w-]*$")
    doc: Name of the state machine. Made up when unset.
  name_prefix: {valid: "length(0, 54)"}
  definition:
    same: json
    valid: length(0, 1048576)
    doc: The workflow, as JSON in the Amazon States Language.
  role_arn: {valid: aws.ValidARN, doc: Role with which it calls other services and writes its logs.}
  type:
    default: STANDARD
    valid: one_of("STANDARD", "EXPRESS")
    doc: Whether executions may be long and run exactly once, or are short and cheap.
  publish: {is: [unread, omit_empty], default: false, doc: Whether each change also publishes a version.}
  logging_configuration:
    is: computed
    doc: What goes to CloudWatch Logs. Left alone when unset.
    fields:
      level: {default: "OFF", doc: "`ALL`, `ERROR`, `FATAL` or `OFF`."}
      include_execution_data: Whether records hold each state's input and output.
      log_destination:
        api: Destinations[0].CloudWatchLogsLogGroup.LogGroupArn
        valid: aws.ValidARN && matches(":\\*$")
        doc: ARN of the log group, with `:*` at its end.
  tracing_configuration: {is: computed, doc: Whether X-Ray traces executions. Left alone when unset.}
  encryption_configuration:
    is: computed
    doc: The key for the definition and the history. Left alone when unset.
    fields:
      type: "`AWS_OWNED_KEY` or `CUSTOMER_MANAGED_KMS_KEY`."
      kms_key_id: {is: omit_empty, doc: "Id, ARN or alias of your key."}
      kms_data_key_reuse_period_seconds:
        is: omit_empty
        valid: between(0, 900)
        decode: 'self == 300 && !kms_data_key_reuse_period_seconds ? null : self'
        doc: How long a data key is used, from 60. Defaults to 300.
outputs:
  arn:
    role: address
    api: StateMachineArn
    forms: arn:${_}:states:${region}:${_}:stateMachine:${_}
    doc: ARN of the state machine, which is also its id.
  state_machine_version_arn: ARN of its latest version.
  version_description: {is: local, doc: "Always empty, as it is officially."}
created_at: creation_date

plan: validateDefinition
create:
  call: CreateStateMachine
  is: upsert # it hands back one with the same definition as if it were new
  find:
    call: DescribeStateMachine
    with: # a role can only be passed within its own account
      StateMachineArn: arn:${partition}:states:${region}:${coalesce(account_id, capture(role_arn, "::(\\d+):"))}:stateMachine:${name}
    where: reply.Status != "DELETING"
  rules:
    - code: StateMachineDeleting
      within: timeout
      because: The name is free once the executions of the deleted state machine have stopped.
    - code: AccessDeniedException
      within: timeout
      because: A new role or policy takes time to reach Step Functions. If it lasts, check the role's trust and its rights to logs and events.
read:
  - DescribeStateMachine
  - call: ListStateMachineVersions
    hook: readLatestVersion
    fields: state_machine_version_arn
  - {call: ListTagsForResource, fields: tags_all, with: &arn {ResourceArn: "${arn}"}}
update:
  - &update # safe to send twice: the same settings make no new revision, and a revision is published once
    call: UpdateStateMachine
    when: "!publish"
    is: partial
    fields: [definition, role_arn, publish, logging_configuration, tracing_configuration, encryption_configuration]
    with: {Definition: "${definition}", RoleArn: "${role_arn}", Publish: "${publish}"}
    before: dropEmptyDestination
    changes: revision_id
    wait: settled
  - {<<: *update, when: publish, changes: [revision_id, state_machine_version_arn]}
  - {call: TagResource, clear: UntagResource, fields: tags_all, with: *arn}
delete: {call: DeleteStateMachine, wait: gone}

rules:
  - calls: UpdateStateMachine
    code: AccessDeniedException
    message: authorized to (assume the provided role|access the Log Destination|create managed-rule)
    within: 2m
    because: A new role or policy takes time to reach Step Functions. If it lasts, check the role's trust and its rights to logs and events.
    sample: The state machine IAM Role is not authorized to access the Log Destination
  - calls: UpdateStateMachine
    code: ConflictException
    within: 2m
    because: A state machine takes one change at a time.
