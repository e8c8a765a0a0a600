title: An HTTP API on its own domain applies once through lost replies, and makes nothing twice
timing: {operation: 200ms, deployment: 300ms, order: 500ms, propagation: 500ms}
apply:
  title: create the API
  faults:
    # AWS chooses the ids of all three, and would take a second one of the same name.
    - {service: route53, call: CreateHostedZone, kind: lost, times: 1}
    - {service: acm, call: RequestCertificate, kind: lost, times: 1}
    - {service: apigatewayv2, call: CreateIntegration, kind: lost, times: 1}
  objects:
    acm/certificate: 1
    apigatewayv2/api-mapping: 1
    apigatewayv2/integration: 1
    apigatewayv2/route: 2
    route53/hosted-zone: 1
    route53/record-set: 2
change:
  title: let callers delete a note
  variables:
    methods: [GET, PUT, DELETE]
  objects: {apigatewayv2/route: 3}
