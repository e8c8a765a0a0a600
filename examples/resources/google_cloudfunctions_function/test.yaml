values:
  vpc_connector: The example sets egress settings, which mean nothing without a connector.
