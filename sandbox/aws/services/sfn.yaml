not_found: {code: StateMachineDoesNotExist, message: State Machine Does Not Exist}
