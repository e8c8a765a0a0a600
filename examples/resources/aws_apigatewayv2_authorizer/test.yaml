values:
  authorizer_result_ttl_in_seconds: AWS has no way back to unset.
