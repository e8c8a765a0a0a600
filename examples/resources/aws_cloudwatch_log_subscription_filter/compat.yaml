differences:
  - in: [permissions]
    match: 'create.*: fails without \[cloudwatchlogs DescribeSubscriptionFilters\]'
    because: A create looks for a filter of that name first. The official provider needs the same permission for every later plan.
