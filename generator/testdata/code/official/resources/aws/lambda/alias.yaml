resource: aws_lambda_alias
doc: An alias whose schema is the official one, and whose function only the second import id names.
sdk: aws/lambda
use: region
id: ${arn}
import: ["${name}", "${function_name}/${name}"]
omit: invoke_arn
outputs:
  arn:
    api: AliasArn
create: CreateAlias
read: GetAlias
update: UpdateAlias
delete: DeleteAlias
