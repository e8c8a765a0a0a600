values:
  autoclass.enabled: Cloud Storage reports no terminal class while Autoclass is off.
