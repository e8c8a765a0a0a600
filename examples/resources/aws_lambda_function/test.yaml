values:
  architectures: A reset would deploy the code again, over whatever is live.
  capacity_provider_config: Lambda documents no way to move a function off managed instances.
  capacity_provider_config.lambda_managed_instances_capacity_provider_config.per_execution_environment_max_concurrency: Its default depends on the runtime.
