# yaml-language-server: $schema=../../spec.schema.json
force_new: project
fields:
  project:
    is: local
    default: ${provider.project}
    doc: The project that it belongs to. Defaults to the provider's.
