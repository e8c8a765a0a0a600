# yaml-language-server: $schema=../../spec.schema.json
force_new: region
fields:
  region:
    is: local
    default: ${provider.region}
    doc: Region of the object. Defaults to the provider's.
