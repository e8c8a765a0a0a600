# yaml-language-server: $schema=../../spec.schema.json
data_source: aws_partition
doc: The group of AWS regions that the provider's region is in. Reading it makes no call.
id: ${partition}
outputs:
  partition: Its name in ARNs, such as `aws` or `aws-cn`.
  dns_suffix: How its host names end, such as `amazonaws.com`.
  reverse_dns_prefix: The same in reverse, such as `com.amazonaws`.
read:
  hook: readPartition
  fields: [partition, dns_suffix, reverse_dns_prefix]
