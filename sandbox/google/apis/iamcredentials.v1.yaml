always_enabled: true
