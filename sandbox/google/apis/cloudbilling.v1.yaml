always_enabled: true
collections:
  BillingAccounts:
    not_found: {code: PERMISSION_DENIED, refuse: The caller does not have permission}
