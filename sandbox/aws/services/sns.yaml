not_found: {code: NotFound, message: Topic does not exist}
objects:
  Subscription: {made_by: [Subscribe]}
  Topic: {details: [GetDataProtectionPolicy]}
  DataProtectionPolicy: {hidden: true} # it is part of its topic
