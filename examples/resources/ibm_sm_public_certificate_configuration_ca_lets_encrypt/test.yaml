skip:
  generate_config: Terraform writes no sensitive value into a configuration, and the private key is required.
