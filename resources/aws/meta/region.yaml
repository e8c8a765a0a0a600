# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_region
doc: An AWS region, by default the provider's. Reading it makes no call.
id: ${region}
fields:
  region:
    is: local
    doc: Name of the region, such as `eu-west-1`.
  name:
    is: local
    doc: The older name of `region`.
  endpoint:
    is: local
    doc: Host name of EC2 in the region, by which it can also be chosen.
outputs:
  description: Its name in the console, such as `Europe (Ireland)`. Empty for a region that is newer than the provider.
read:
  hook: readRegion
  fields: description
