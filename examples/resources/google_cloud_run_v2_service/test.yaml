values:
  ingress: Removing an argument must not open a service to the internet.
  traffic: A release tool may take the split over, so removing it moves no requests.
  traffic.percent: &repeated Terraform keeps a computed value that leaves a repeated block, as it does for the official provider.
  template.containers.ports: *repeated
  template.containers.ports.name: *repeated
  template.containers.resources: *repeated
  template.containers.resources.limits: *repeated
  template.containers.startup_probe: *repeated
  template.vpc_access.network_interfaces.network: *repeated
  template.vpc_access.network_interfaces.subnetwork: *repeated
  template.containers.ports.container_port: Cloud Run chooses 8080.
  template.scaling.max_instance_count: Cloud Run chooses 100.
