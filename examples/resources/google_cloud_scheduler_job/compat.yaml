differences:
  - in: [mask of an update that removes arguments]
    match: cloudscheduler/v1 Projects.Locations.Jobs.Patch names (description|retryConfig);
    because: The official provider sends no mask, and so clears what it leaves out. Steady names what it clears.
