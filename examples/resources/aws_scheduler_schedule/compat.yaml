differences:
  - in: [object after an update that removes arguments]
    match: 'scheduler/schedule ActionAfterCompletion: '
    because: Without `action_after_completion`, a schedule no longer deletes itself. The official provider keeps the old setting.
