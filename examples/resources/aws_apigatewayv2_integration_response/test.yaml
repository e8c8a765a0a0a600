values:
  content_handling_strategy: The SDK cannot send the empty value that would clear it.
