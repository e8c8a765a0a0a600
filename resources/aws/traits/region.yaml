force_new: region
# yaml-language-server: $schema=../../spec.schema.json
fields:
  region:
    is: local
    default: ${provider.region}
    doc: Region of the object. Defaults to the provider's.
