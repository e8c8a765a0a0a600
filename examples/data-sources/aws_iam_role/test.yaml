unverified:
  assume_role_policy: IAM returns its own spelling of the document, while the resource keeps the configured one.
