unverified:
  public_statement_ids: Only the resource that added a statement knows that it did.
