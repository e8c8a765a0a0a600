differences:
  - in: [permissions]
    match: 'the official provider fails: got pending status "Field ''display_name'''
    because: The official provider cannot change disabled along with another argument. Each is compared alone.
