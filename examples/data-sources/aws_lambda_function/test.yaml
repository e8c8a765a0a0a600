unverified:
  response_streaming_invoke_arn: As officially, the data source names the published version that it read, and the resource names none.
