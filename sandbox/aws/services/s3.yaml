not_found: {code: NoSuchBucket, message: The specified bucket does not exist}
internal: InternalError
objects:
  Bucket: {read: HeadBucket} # Go lists its settings and its objects
