namesake:
  beside: APIs may share a name.
resends:
  PutRestApi: API Gateway does not return the definition that it was given.
  UpdateRestApi: It puts back the arguments that importing the definition overwrote.
values:
  api_key_source: &unset Modules pass "" for a setting that they leave to the definition, so that must not clear it.
  description: *unset
  minimum_compression_size: *unset
  policy: *unset
