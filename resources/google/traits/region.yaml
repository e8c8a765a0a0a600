# yaml-language-server: $schema=../../spec.schema.json
force_new: region
fields:
  region:
    is: local
    default: ${provider.region}
    doc: The region that it is in. Defaults to the provider's.
