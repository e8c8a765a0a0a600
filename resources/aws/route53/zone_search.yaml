# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_route53_zone
doc: Finds a hosted zone by its id, or by its name, VPC and tags.
id: ${zone_id}
fields:
  zone_id:
    api: [Id, HostedZone.Id]
    as: last_segment
    conflicts_with: name
  name:
    api: HostedZone.Name
    as: domainName
  private_zone:
    api: HostedZone.Config.PrivateZone
    doc: Looks among the private zones in place of the public ones.
  vpc_id:
    is: local
    doc: Looks among the private zones of this VPC.
  tags:
    api: Tags
    doc: Tags that it must have. Afterwards, all of its tags.
  enable_accelerated_recovery:
    api: HostedZone.Features.AcceleratedRecoveryStatus
    decode: self == "ENABLED"
outputs:
  arn:
    value: arn:${partition}:route53:::hostedzone/${zone_id}
  caller_reference:
    api: HostedZone.CallerReference
  comment:
    api: HostedZone.Config.Comment
  linked_service_description:
    api: HostedZone.LinkedService.Description
  linked_service_principal:
    api: HostedZone.LinkedService.ServicePrincipal
  resource_record_set_count:
    api: HostedZone.ResourceRecordSetCount
read:
  - call: ListHostedZones
    hook: searchZones
    when: "!zone_id"
  - call: GetHostedZone
    after: showNameServers
    sets: [name_servers, primary_name_server]
  - call: ListTagsForResource
    fields: tags
    with:
      ResourceId: ${zone_id}
      ResourceType: hostedzone
  - hook: aws.ShowTags
