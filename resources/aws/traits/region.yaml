# yaml-language-server: $schema=../../spec.schema.json
fields:
  region:
    is: [computed, replace, local]
    inherit: region
    doc: Region of the object. Defaults to the provider's.
