unverified:
  key_id: It stays as it was written.
