values:
  subject_attributes.operator: IAM takes an absent operator for stringEquals.
