invalid: BadRequestException
objects:
  Api:
    key: [ApiId]
    keeps: [ipAddressType, protocolType]
    rules:
      - defaults: {ipAddressType: ipv4}
    calls:
      DeleteApi: {} # moto deletes one that does not exist
    shows:
      # Unconfirmed for CORS: the official provider can follow its delete with an empty one, and expects none.
      - drop_empty: [description, version, corsConfiguration]

  # apigatewayv2.go serves and lists the rest. It puts the API's protocol in call.body.
  Stage:
    hidden: true
    rules:
      - defaults: {autoDeploy: false, defaultRouteSettings.detailedMetricsEnabled: false}
        pattern: {stageName: '[\w-]+|\$default'}
      - when: {call.body.protocolType: WEBSOCKET}
        defaults: {defaultRouteSettings.dataTraceEnabled: false, defaultRouteSettings.loggingLevel: "OFF"}
      - when: {call.body.protocolType: HTTP, defaultRouteSettings.loggingLevel: .+}
        refuse: Execution logs are not supported on protocolType HTTP
      - in: [accessLogSettings]
        required: [destinationArn, format]
  Route:
    hidden: true
    rules:
      - defaults: {apiKeyRequired: false, authorizationType: NONE}
      - when: {call.body.authorizerId: .+}
        pattern: {authorizationType: CUSTOM|JWT}
        required: [call.body.authorizationType]
        refuse: Unable to update route. Authorizer type is invalid or null.
  Integration:
    hidden: true
    rules:
      - defaults: {connectionType: INTERNET, payloadFormatVersion: "1.0"}
        range: {timeoutInMillis: [50, 30000]}
      - when: {call.body.protocolType: HTTP}
        defaults: {timeoutInMillis: 30000}
        set: {passthroughBehavior: null}
      - when: {call.body.protocolType: WEBSOCKET}
        defaults: {timeoutInMillis: 29000, passthroughBehavior: WHEN_NO_MATCH}
      - when: {integrationType: AWS|AWS_PROXY}
        has: [integrationUri]
        defaults: {integrationMethod: POST}
      - when: {integrationType: HTTP|HTTP_PROXY}
        required: [integrationUri, integrationMethod]
  Authorizer:
    hidden: true
    rules:
      - when: {call.body.protocolType: HTTP, authorizerType: REQUEST}
        defaults: {enableSimpleResponses: false}
        required: [authorizerPayloadFormatVersion]
        refuse: AuthorizerPayloadFormatVersion is a required parameter for REQUEST authorizer
      - when: {authorizerType: JWT}
        required: [jwtConfiguration.issuer]
  DomainName:
    hidden: true
    rules:
      - defaults: {apiMappingSelectionExpression: $request.basepath, routingMode: API_MAPPING_ONLY}
        required: [domainNameConfigurations.0.certificateArn]
      - in: [domainNameConfigurations]
        defaults: {endpointType: REGIONAL, securityPolicy: TLS_1_2, ipAddressType: ipv4}
        set: {apiGatewayDomainName: "d-sandbox.execute-api.${call.region}.amazonaws.com", hostedZoneId: Z1UJRXOUMOOFQ8}
      - lacks: [mutualTlsAuthentication.truststoreUri]
        set: {mutualTlsAuthentication: null}
  VpcLink:
    hidden: true
    rules:
      - defaults: {vpcLinkVersion: V2}
        required: [subnetIds]
  Deployment:
    hidden: true
    rules:
      - defaults: {autoDeployed: false}
  ApiMapping: {hidden: true}
  IntegrationResponse: {hidden: true}
  Model: {hidden: true}
  RouteResponse: {hidden: true}
