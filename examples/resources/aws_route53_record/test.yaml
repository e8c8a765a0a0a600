values:
  allow_overwrite: It is computed, so state keeps the last value.
