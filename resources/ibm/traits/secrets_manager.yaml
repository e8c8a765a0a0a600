# yaml-language-server: $schema=../../spec.schema.json
# Anything that lives in a Secrets Manager instance.
sdk: ibm/secretsmanagerv2
fields:
  instance_id:
    role: instance
    is: [required, replace, local]
    doc: GUID of the Secrets Manager instance.
  region:
    is: [computed, replace, local]
    inherit: region
    doc: Region of the instance. Defaults to the provider's.
  endpoint_type:
    role: visibility
    is: local
    one_of: [public, private]
    doc: Which of the instance's endpoints to call, `public` or `private`. Defaults to what the provider's `visibility` says.
exists:
  - status: 409
  - code: secrets-manager.Error07003
