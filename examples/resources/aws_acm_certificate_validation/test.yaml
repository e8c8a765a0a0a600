skip:
  listed: A validation is a wait, and makes no object.
  deleted: There is nothing to delete but the certificate.
