differences:
  - in: [object after an update that removes arguments]
    match: 'pubsub/topic messageStoragePolicy\.'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
  - in: [mask of an update that removes arguments]
    match: '.* names messageStoragePolicy;'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
