unverified:
  first_version_id: Only a create knows which version is its first.
  first_upload_time: Only a create knows when it began.
  checksum_sha256: S3 does not say whether a checksum was asked for, so it shows only once checksum_algorithm is applied.
resends:
  PutObjectAcl: S3 does not say which canned list an object has.
