# yaml-language-server: $schema=../../spec.schema.json
# One role of a policy, under one condition.
use: iam_write
force_new: [role, condition]
fields:
  role:
    is: local
    doc: The role to grant, such as `roles/viewer` or `projects/PROJECT/roles/NAME`.
  condition:
    is: local
    doc: Limits when the grant applies. The same role under another condition is another grant.
    fields:
      title: A short name for the condition.
      description: What it is for.
      expression: The test, in Common Expression Language.
