invalid: InvalidInput
quota:
  code: Throttling
  calls: {others: 5}
objects:
  HostedZone: {hidden: true} # route53.go serves and lists them
