values:
  provisioned_poller_config.minimum_pollers: Its default depends on the source.
  self_managed_kafka_event_source_config.schema_registry_config.schema_registry_uri: A registry with no URI is none.
  amazon_managed_kafka_event_source_config.schema_registry_config.schema_registry_uri: A registry with no URI is none.
