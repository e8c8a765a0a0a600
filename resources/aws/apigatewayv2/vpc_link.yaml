# yaml-language-server: $schema=../../spec.schema.json
resource: aws_apigatewayv2_vpc_link
doc: Lets HTTP APIs reach load balancers and services inside a VPC.
use: [region, tags, owner]
force_new: [subnet_ids, security_group_ids]
fields:
  name:
    valid: length(1, 128)
    doc: Its name, which need not be unique.
  security_group_ids:
    is: always
outputs:
  id: The id that AWS gave it.
  arn:
    value: arn:${partition}:apigateway:${region}::/vpclinks/${id}
created_at: CreatedDate
states:
  at: VpcLinkStatus
  done: [AVAILABLE, INACTIVE] # an idle link wakes with its next request
  failed: FAILED
  reason: VpcLinkStatusMessage
create:
  call: CreateVpcLink
  find:
    call: GetVpcLinks
    is: new
    from: Items
    where: item.Name == name
read: GetVpcLink
update:
  - UpdateVpcLink
  - call: TagResource
    clear: UntagResource
    fields: tags_all
delete:
  call: DeleteVpcLink
  wait: gone
