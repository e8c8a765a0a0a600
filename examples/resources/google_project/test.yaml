skip:
  remake: Google never gives out a project id twice.
