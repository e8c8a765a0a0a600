# yaml-language-server: $schema=../../spec.schema.json
# For resources that own one setting of a function, a version or an alias.
use: [region, owner]
fields:
  function_name:
    role: address
    same: aws.SameLambdaName
    doc: Name or ARN of the function.
parents:
  - of: aws_lambda_function.arn
    equals:
      - ${function_name}
      - arn:${partition}:lambda:${region}:${account_id}:function:${function_name}
rules:
  - code: ResourceConflictException
    message: concurrent update operation|in progress
    within: 2m
    because: A function takes one change at a time.
    sample:
      status: 409
      message: The function could not be updated due to a concurrent update operation.
