values:
  queue.id: &named A notification keeps the name that it was given, as it does one that S3 made up.
  topic.id: *named
