# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_deployment
doc: |
  A snapshot of an HTTP or WebSocket API, for a stage to serve. Make it depend on the API's routes, and give it
  `create_before_destroy`, since AWS does not delete one that a stage serves.
use: http_api_part
import: ${api_id}/${id}
force_new: triggers
fields:
  description:
    valid: length(0, 1024)
  triggers:
    is: [local, assumed]
    doc: Any values. A change makes a new deployment.
outputs:
  id: The id that AWS gave it.
  auto_deployed: Whether a stage's `auto_deploy` made it.
created_at: CreatedDate
states:
  at: DeploymentStatus
  done: DEPLOYED
  failed: FAILED
  reason: DeploymentStatusMessage
create:
  call: CreateDeployment
  find:
    call: GetDeployments
    is: new
    with: {MaxResults: "500"}
    from: Items
    where: "!item.AutoDeployed && item.Description == description"
read: GetDeployment
update:
  call: UpdateDeployment
  wait: ready
delete: DeleteDeployment
