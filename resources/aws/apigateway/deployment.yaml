# yaml-language-server: $schema=../../spec.schema.json
resource: aws_api_gateway_deployment
doc: |
  A snapshot of a REST API, for a stage to serve. Make it depend on all the API's integrations, and give it
  `create_before_destroy`. Destroy deletes no stage.
use: rest_api_part
import: ${rest_api_id}/${id}
force_new: [triggers, variables]

fields:
  description: What is new in it.
  triggers:
    is: [local, assumed]
    doc: Any values whose change should deploy again.
  variables:
    is: unread
    doc: Variables to send with it. A stage has its own.
outputs:
  id: The id that API Gateway gave it.
  created_date: When it was made.
created_at: created_date

create:
  call: CreateDeployment
  find:
    call: GetDeployments
    is: new
    with:
      Limit: 500
    from: Items
    where: item.Description == description
  rules:
    - code: BadRequestException
      message: No integration defined for method|doesn't contain any methods
      action: fail # a retry could deploy half of the API
      because: Give each method an integration, and list the integrations in this resource's depends_on.
      sample: No integration defined for method
read: GetDeployment
update: UpdateDeployment
delete:
  call: DeleteDeployment
  rules:
    - code: BadRequestException
      message: Active stages with canary settings pointing to this deployment
      attempts: 3
      because: A canary that has just moved on may still count.
    - code: BadRequestException
      message: Active stages pointing to this deployment
      action: fail
      because: Give the deployment create_before_destroy, so that its stages move to the new one first.
