unverified:
  retrieved_at: Each read of the secret moves it on.
