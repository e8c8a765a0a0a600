# yaml-language-server: $schema=../../spec.schema.json
sdk: aws/scheduler
quotas: # those of the smaller regions
  - {calls: CreateSchedule, requests: 250, per: 1s}
  - {calls: GetSchedule, requests: 250, per: 1s}
  - {calls: UpdateSchedule, requests: 250, per: 1s}
  - {calls: DeleteSchedule, requests: 250, per: 1s}
  - {calls: CreateScheduleGroup, requests: 10, per: 1s}
  - {calls: GetScheduleGroup, requests: 10, per: 1s}
  - {calls: DeleteScheduleGroup, requests: 10, per: 1s}
  - {calls: ListTagsForResource, requests: 10, per: 1s}
  - {calls: TagResource, requests: 1, per: 1s}
  - {calls: UntagResource, requests: 1, per: 1s}
exists:
  code: ConflictException
  message: already exists
fields:
  name:
    valid: length(0, 64) && matches("^[\\w.-]*$")
  name_prefix:
    valid: length(0, 38)
