resource: aws_lambda_alias
aliases: aws_lambda_name
hide: secret
create:
  call: CreateAlias
  resend_when: description
  find:
    above: newest
read:
  only: true
update:
  one_by_one: Attributes
sweep:
  from: Aliases
data:
  id: "{name}"
