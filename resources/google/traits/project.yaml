# yaml-language-server: $schema=../../spec.schema.json
fields:
  project:
    is: [computed, replace, local]
    inherit: project
    doc: The project that it belongs to. Defaults to the provider's.
