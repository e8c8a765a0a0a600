values:
  domain_name_configuration.ownership_verification_certificate_arn: AWS has no way to take it back.
