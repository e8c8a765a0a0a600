# yaml-language-server: $schema=../../spec.schema.json
# For what lives on an EventBridge bus. Names repeat from bus to bus, and a call that names none means the default one.
fields:
  event_bus_name:
    default: default
    role: address
    same: '!new && old == "default"'
    valid: length(0, 1600)
    doc: Name or ARN of the bus.
  force_destroy:
    is: local
    default: false
    doc: Whether destroy also works where another AWS service manages the rule.
locals:
  custom_bus: # ids leave the default bus out
    value: '${event_bus_name == "default" ? "" : event_bus_name}'
