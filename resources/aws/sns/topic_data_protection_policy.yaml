# yaml-language-server: $schema=../../spec.schema.json
resource: aws_sns_topic_data_protection_policy
doc: Which sensitive data a topic audits, masks or refuses. Create refuses to overwrite a policy that is there.
use: topic_setting
fields:
  policy:
    api: DataProtectionPolicy
    as: sorted_json
    same: json
    valid: json
    doc: The policy, as JSON.
create:
  call: PutDataProtectionPolicy
  is: upsert
  idempotent: true
read:
  call: GetDataProtectionPolicy
  where: reply.DataProtectionPolicy
delete:
  call: PutDataProtectionPolicy
  with: {DataProtectionPolicy: ""}
