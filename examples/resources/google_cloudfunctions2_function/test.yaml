values:
  event_trigger.pubsub_topic: A trigger keeps the topic that it was made with.
  service_config.secret_volumes.versions: Nothing records what a repeated block had set, so the files stay until others are named.
