# yaml-language-server: $schema=../../spec.schema.json
# Anything that lives in a Secrets Manager instance.
force_new: [instance_id, region]
fields:
  instance_id:
    is: [required, local]
    role: instance
    doc: GUID of the Secrets Manager instance.
  region:
    is: local
    default: ${provider.region}
    doc: Region of the instance. Defaults to the provider's.
  endpoint_type:
    is: local
    role: visibility
    valid: one_of("public", "private")
    doc: Which of the instance's endpoints to call, `public` or `private`. Defaults to what the provider's `visibility` says.
exists:
  - status: 409
  - code: secrets-manager.Error07003
