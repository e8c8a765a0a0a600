skip:
  generate_config: Terraform writes no sensitive value into a configuration, and payload is required.
unverified:
  retrieved_at: Each read moves it.
