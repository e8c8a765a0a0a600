namesake:
  beside: A key has no name.
values:
  policy: A key always has a policy, which aws_kms_key_policy may own.
