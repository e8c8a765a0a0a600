# yaml-language-server: $schema=../../spec.schema.json
fields:
  labels:
    type: map(string)
    is: local
    doc: The labels that this configuration manages. Labels that others add are left alone, and show in `effective_labels`.
outputs:
  terraform_labels:
    type: map(string)
    is: local
    doc: "`labels` together with the provider's default and attribution labels."
  effective_labels:
    is: sent
    api: Labels
    doc: All labels that it has in the cloud.
plan: google.PlanLabels
read:
  - hook: google.SplitLabels
