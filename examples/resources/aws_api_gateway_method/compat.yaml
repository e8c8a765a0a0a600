differences:
  - in: [permissions]
    match: 'create.*: fails without \[\]: Cannot create .* not authorized to perform GetMethod$'
    because: Steady reads a new object back. The official provider first needs that permission for the next plan.
