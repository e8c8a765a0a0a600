# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_object
doc: >-
  An object in an S3 bucket. A plan notices new bytes in `source` by itself, and so do the functions and layers that
  deploy the object. In a versioned bucket, destroy deletes the versions of the key from the one that the create stored
  onwards, so an earlier one becomes current again. For an object that Steady did not create, it deletes all.
use: s3_object
fields:
  acl:
    is: unread
    on_remove: reset("private")
    doc: Canned access control list, such as `public-read`.
