differences:
  - in: [object in the cloud, object after an update, object after an update that removes arguments]
    match: 's3/object X-Amz-Sdk-Checksum-Algorithm: official "", Steady "CRC32"'
    because: An upload names its checksum, which a default retention needs.
  - in: [request header]
    match: 's3 PutObject sends X-Amz-Sdk-Checksum-Algorithm$'
    because: An upload names its checksum, which a default retention needs.
  - in: [object after an update that removes arguments]
    match: 's3/object (Content-Type|X-Amz-Storage-Class):'
    because: The cloud holds what is written, so an argument that the configuration drops is cleared.
  - in: [change from outside]
    match: 'fails: this change uploads \S+ \S+ again, which would empty it'
    because: With no source and no content, the official provider would replace someone else's bytes with none.
