differences:
  - in: [planned action]
    match: 'sagemaker_pipeline_target: official "nothing", Steady "update"'
    because: A block that is removed takes its parameters out of the cloud.
