not_found: {code: NotFound, message: Topic does not exist}
objects:
  Subscription: {made_by: [Subscribe]}
