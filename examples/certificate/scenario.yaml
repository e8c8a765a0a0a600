title: Certificates are ordered in one apply while a new policy is still spreading
timing: {provision: 200ms, order: 500ms, propagation: 1s}
apply:
  title: order two certificates
  faults:
    # The spreading policy fails the first orders by itself. This says so in the demo, however slow the machine.
    - service: certificatemanager
      call: OrderCertificate
      kind: state
      times: 2
      message: The instance is not yet authorized to write DNS records.
  outputs:
    statuses: valid, valid
  objects:
    certificatemanager/certificate: 2
    iam/policy: 1
    resourcecontroller/instance: 1
