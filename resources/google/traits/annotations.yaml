# yaml-language-server: $schema=../../spec.schema.json
fields:
  annotations:
    type: map(string)
    is: local
    doc: The annotations that this configuration manages. Those that others add are left alone, and show in `effective_annotations`.
outputs:
  effective_annotations:
    is: sent
    api: Annotations
    doc: All annotations that it has in the cloud.
plan: google.PlanAnnotations
read:
  - hook: google.SplitAnnotations
