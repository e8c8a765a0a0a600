not_found: {code: TrailNotFoundException, message: Unknown trail.}
objects:
  Trail:
    details: [GetTrailStatus, GetEventSelectors, GetInsightSelectors]
