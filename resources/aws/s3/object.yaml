# yaml-language-server: $schema=../../spec.schema.json
resource: aws_s3_object
doc: >-
  An object in an S3 bucket. A plan notices new bytes in `source` by itself, and so do the functions and layers that
  deploy the object. In a versioned bucket, destroy deletes all versions of the key.
use: s3_object
fields:
  acl:
    is: [computed, unread]
    doc: Canned access control list, such as `public-read`.
