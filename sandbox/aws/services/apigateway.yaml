invalid: BadRequestException
quota:
  code: TooManyRequestsException
  calls:
    {CreateApiKey: 5, CreateDeployment: 0.2, CreateResource: 5, CreateRestApi: 0.3333, DeleteApiKey: 5, DeleteResource: 5,
     DeleteRestApi: 0.03333, GetResources: 2.5, PutRestApi: 1, UpdateAccount: 0.05, UpdateUsagePlan: 0.05, others: 10}
# These are served in Go, whose store lists them.
objects:
  RestApi:
    hidden: true
    rules:
      - {when: {call.method: CreateRestApi}, pattern: {call.body.description: .+}, refuse: Description cannot be an empty string}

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
      - defaults: {apiStatus: AVAILABLE}
  Resource:
    hidden: true
    rules:
      - required: [pathPart]
        pattern: {pathPart: '[\w.:-]+|\{[\w.-]+\+?\}'}
        refuse: Resource's path part only allow a-zA-Z0-9._- or a valid greedy path variable
  Method:
    hidden: true
    rules:
      - defaults: {apiKeyRequired: false}
        pattern: {httpMethod: GET|PUT|POST|DELETE|PATCH|OPTIONS|HEAD|ANY}
        refuse: Invalid HttpMethod specified. Valid options are GET,PUT,POST,DELETE,PATCH,OPTIONS,HEAD,ANY
      - required: [authorizationType]
  MethodResponse: &response
    hidden: true
    rules:
      - {pattern: {statusCode: '[1-5]\d\d'}, code: ValidationException}
  IntegrationResponse: *response
  Integration:
    hidden: true
    rules:
      - {pattern: {type: HTTP|MOCK|AWS_PROXY|HTTP_PROXY|AWS}, code: ValidationException}
      - defaults:
          {cacheKeyParameters: [], cacheNamespace: "${call.body.resourceId}", passthroughBehavior: WHEN_NO_MATCH, timeoutInMillis: 29000,
           responseTransferMode: BUFFERED}
        range: {timeoutInMillis: [50, 900000]}
      - when: {type: HTTP|HTTP_PROXY}
        defaults: {connectionType: INTERNET}
      - {unless: {type: MOCK}, required: [httpMethod], refuse: Enumeration value for HttpMethod must be non-empty}
      - {unless: {type: MOCK}, required: [uri], refuse: Invalid integration URI specified}
      - {when: {connectionType: VPC_LINK}, required: [connectionId], refuse: ConnectionId should be set to vpcLinkId or stage variable}
  Deployment: {hidden: true}
  Stage:
    hidden: true
    rules:
      - defaults: {cacheClusterEnabled: false, cacheClusterStatus: NOT_AVAILABLE, methodSettings: {}, tracingEnabled: false}
        pattern: {stageName: '[\w-]+', cacheClusterSize: 0\.5|1\.6|6\.1|13\.5|28\.4|58\.2|118|237}
      - when: {cacheClusterEnabled: true}
        defaults: {cacheClusterSize: "0.5"}
      - in: [canarySettings]
        defaults: {deploymentId: "${root.deploymentId}", percentTraffic: 0, useStageCache: false}
        range: {percentTraffic: [0, 100]}
      - in: [accessLogSettings]
        required: [destinationArn, format]
  MethodSetting:
    rules:
      - defaults:
          {cacheDataEncrypted: false, cacheTtlInSeconds: 300, cachingEnabled: false, dataTraceEnabled: false, metricsEnabled: false,
           requireAuthorizationForCacheControl: true, throttlingBurstLimit: 5000, throttlingRateLimit: 10000,
           unauthorizedCacheControlHeaderStrategy: SUCCEED_WITH_RESPONSE_HEADER}
        range: {cacheTtlInSeconds: [0, 3600]}
        pattern:
          loggingLevel: "OFF|ERROR|INFO"
          unauthorizedCacheControlHeaderStrategy: FAIL_WITH_403|SUCCEED_WITH_RESPONSE_HEADER|SUCCEED_WITHOUT_RESPONSE_HEADER
  Authorizer:
    hidden: true
    rules:
      - required: [name, type]
        range: {authorizerResultTtlInSeconds: [0, 3600]}
      - when: {type: TOKEN|REQUEST}
        defaults: {authType: custom}
        required: [authorizerUri]
      - when: {type: COGNITO_USER_POOLS}
        defaults: {authType: cognito_user_pools}
        required: [providerARNs]
      - when: {type: COGNITO_USER_POOLS, call.method: CreateAuthorizer}
        set: {authorizerCredentials: null}
      - {unless: {type: REQUEST, authorizerResultTtlInSeconds: 0}, required: [identitySource]}
  RequestValidator:
    hidden: true
    rules:
      - defaults: {validateRequestBody: false, validateRequestParameters: false}
        required: [name]
        refuse: Request Validator name cannot be blank
  Model:
    hidden: true
    rules:
      - {required: [name], pattern: {name: "[a-zA-Z0-9]+"}, refuse: Model name must be alphanumeric}
      - {required: [schema], refuse: Model schema must have at least 1 property or array items defined}
  GatewayResponse: {hidden: true}
  BasePathMapping: {hidden: true}
  ApiKey:
    hidden: true
    rules:
      - defaults: {enabled: false, stageKeys: []}
        pattern: {value: ".{20,128}"}
        refuse: API Key value should be at least 20 characters
  UsagePlan:
    hidden: true
    rules:
      - defaults: {apiStages: []}
        required: [name]
      - in: [throttle]
        defaults: {burstLimit: 0, rateLimit: 0}
      - in: [quota]
        defaults: {offset: 0}
        required: [limit, period]
        range: {limit: [1, 2147483647]}
        pattern: {period: DAY|WEEK|MONTH}
      - in: [quota]
        when: {period: DAY}
        range: {offset: [0, 0]}
        refuse: Usage Plan quota offset must be zero in the DAY period
  UsagePlanKey:
    hidden: true
    rules:
      - set: {type: "${keyType}", keyType: null, keyId: null}
        pattern: {type: API_KEY}
  Account: {hidden: true}
