title: New layer code publishes a version and keeps the old one
apply:
  title: publish the layer
  faults:
    - {service: lambda, call: PublishLayerVersion, kind: lost, status: 500, times: 1}
  outputs: {version: 1}
  objects: {lambda/layer-version: 1}
change:
  title: edit the code
  outputs: {version: 2}
  objects: {lambda/layer-version: 2}
