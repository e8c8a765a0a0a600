invalid: BadRequestException
objects:
  # moto drops some of an API's settings, patches others wrongly, and takes none from a definition.
  RestApi:
    key: [restApiId, id, resourceArn]
    arn: "arn:.*::/restapis/([^/]+)"
    keeps:
      [name, description, version, apiKeySource, binaryMediaTypes, disableExecuteApiEndpoint, endpointConfiguration,
       minimumCompressionSize, policy, securityPolicy, endpointAccessMode, tags]
    state: {field: apiStatus, creating: AVAILABLE, updating: AVAILABLE, failed: FAILED}
    calls:
      UpdateRestApi: {local: true}
      TagResource: {local: true}
      UntagResource: {local: true}
      GetTags: {local: true}
      PutRestApi: {}
      DeleteRestApi: {}
    rules:
      - {when: {call.method: CreateRestApi}, pattern: {description: .+}, refuse: Description cannot be an empty string}

      # Overwriting clears what the definition leaves out.
      - when: {call.body.mode: overwrite}
        set:
          name: ${call.body.definition.info.title}
          binaryMediaTypes: ${call.body.definition.x-amazon-apigateway-binary-media-types}
          description: null
          apiKeySource: null
          minimumCompressionSize: null
          policy: null
          disableExecuteApiEndpoint: null
          endpointConfiguration.vpcEndpointIds: null
      - has: [call.body.definition]
        update:
          name: ${call.body.definition.info.title}
          description: ${call.body.definition.info.description}
          version: ${call.body.definition.info.version}
          apiKeySource: ${call.body.definition.x-amazon-apigateway-api-key-source}
          minimumCompressionSize: ${call.body.definition.x-amazon-apigateway-minimum-compression-size}
          policy: ${call.body.definedPolicy}
          disableExecuteApiEndpoint: ${call.body.definition.x-amazon-apigateway-endpoint-configuration.disableExecuteApiEndpoint}
          endpointConfiguration.vpcEndpointIds: ${call.body.definition.x-amazon-apigateway-endpoint-configuration.vpcEndpointIds}

      - drop_empty: [description, binaryMediaTypes, policy, minimumCompressionSize, tags, endpointConfiguration.types, endpointConfiguration.vpcEndpointIds]
      - defaults: {apiKeySource: HEADER, disableExecuteApiEndpoint: false, endpointConfiguration.types: [EDGE]}
        pattern: {apiKeySource: HEADER|AUTHORIZER}
      - range: {minimumCompressionSize: [0, 10485760]}
        refuse: Invalid minimum compression size, must be between 0 and 10485760
      - in: [endpointConfiguration]
        pattern: {types: REGIONAL|EDGE|PRIVATE}
        refuse: Invalid EndpointTypes specified. Valid options are REGIONAL,EDGE,PRIVATE
      - when: {endpointConfiguration.types: PRIVATE, call.old.endpointConfiguration.types: EDGE|REGIONAL}
        set: {endpointConfiguration.ipAddressType: dualstack}
      - in: [endpointConfiguration]
        when: {types: PRIVATE}
        defaults: {ipAddressType: dualstack}
        pattern: {ipAddressType: dualstack}
        refuse: Only dualstack ipAddressType is supported for Private APIs.
      - in: [endpointConfiguration]
        defaults: {ipAddressType: ipv4}
        pattern: {ipAddressType: ipv4|dualstack}
        refuse: ipAddressType must be either ipv4 or dualstack.
    shows:
      - defaults: {apiStatus: AVAILABLE}
