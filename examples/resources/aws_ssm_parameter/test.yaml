skip:
  generate_config: Terraform writes no sensitive value into a configuration, and one of the three values is needed.
