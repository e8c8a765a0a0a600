unverified:
  retrieved_at: Each read moves it.
values:
  expiration_date: Secrets Manager refuses to take an expiration date away.
