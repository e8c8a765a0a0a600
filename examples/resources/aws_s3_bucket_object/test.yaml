unverified:
  first_version_id: Only a create knows which version is its first.
  first_upload_time: Only a create knows when it began.
