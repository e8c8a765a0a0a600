values:
  fifo_throughput_scope: SNS has no way back from MessageGroup, so a removal leaves the scope.
