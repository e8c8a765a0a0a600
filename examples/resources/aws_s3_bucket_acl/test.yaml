skip:
  deleted: A bucket always has an access control list.
unverified:
  id: An import by the bucket's name alone does not know the canned list.
resends:
  PutBucketAcl: S3 does not say which canned list a bucket has.
