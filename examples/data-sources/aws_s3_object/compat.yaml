chosen:
  last_modified: It is the time of the upload.
