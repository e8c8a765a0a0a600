quota: {reads: 5000, writes: 80, seconds: 100, scope: 2}
collections:
  Projects.Locations.Functions:
    type: google.cloud.functions.v1.CloudFunction
    oneof: [[sourceArchiveUrl, sourceRepository, sourceUploadUrl]]
    busy: {code: FAILED_PRECONDITION, refuse: "An operation on function ${call.name} is already in progress. Please try again later."}
    rules:
      - pattern: {call.location: '(africa|asia|australia|europe|me|northamerica|southamerica|us)-(central|(north|south)(east|west)?|east|west)\d+'}
        code: PERMISSION_DENIED
        refuse: Permission denied on 'locations/${call.location}' (or it may not exist).
      - lacks: [call.old]
        required: [call.body.name]
        pattern: {call.id: '[A-Za-z]([\w-]{0,61}[A-Za-z0-9])?', call.body.name: projects/.*}
      - defaults:
          availableMemoryMb: 256
          timeout: 60s
          ingressSettings: ALLOW_ALL
          maxInstances: 3000
          dockerRegistry: ARTIFACT_REGISTRY
          serviceAccountEmail: ${call.project}@appspot.gserviceaccount.com
          buildServiceAccount: projects/${call.project}/serviceAccounts/${call.project_number}-compute@developer.gserviceaccount.com
        set:
          buildId: build-${call.serial}
          buildName: projects/${call.project_number}/locations/${call.location}/builds/build-${call.serial}
          sourceRepository.deployedUrl: ${sourceRepository.url}
      - {required: [runtime], refuse: "The request has errors: runtime is required"}
      - exactly_one_of: [sourceArchiveUrl, sourceRepository.url, sourceUploadUrl]
        refuse: "The request has errors: exactly one source of code is required"
      - pattern: {sourceArchiveUrl: "gs://[^/]+/.+"}
        refuse: "The request has errors: source_archive_url must look like gs://bucket/object"
      - exactly_one_of: [httpsTrigger, eventTrigger]
        refuse: "The request has errors: exactly one trigger is required"
      - has: [call.old]
        exactly_one_of: [httpsTrigger, call.old.eventTrigger]
        refuse: Change of function trigger type or event provider is not allowed
      - pattern: {availableMemoryMb: 128|256|512|1024|2048|4096|8192}
        refuse: "The request has errors: available_memory_mb must be one of [128 256 512 1024 2048 4096 8192]"
      - {range: {timeout: [0s, 540s]}, refuse: "The request has errors: timeout must be at most 540s"}

      - in: [httpsTrigger]
        defaults: {securityLevel: SECURE_OPTIONAL, url: "https://${call.location}-${call.project}.cloudfunctions.net/${call.id}"}
      - in: [eventTrigger]
        required: [resource]
        pattern: {resource: projects/.*}
        refuse: "The request has errors: event_trigger.resource must be a full resource name"
      - {in: [eventTrigger], when: {eventType: .*pubsub.*}, defaults: {service: pubsub.googleapis.com, failurePolicy: {}}}
      - {in: [eventTrigger], when: {eventType: .*storage.*}, defaults: {service: storage.googleapis.com, failurePolicy: {}}}
      - {in: [eventTrigger], when: {eventType: .*firestore.*}, defaults: {service: firestore.googleapis.com, failurePolicy: {}}}
      - has: [vpcConnector]
        defaults: {vpcConnectorEgressSettings: PRIVATE_RANGES_ONLY}
      - in: [secretEnvironmentVariables, secretVolumes]
        defaults: {projectId: "${call.project_number}"}

      # The two update policies exclude each other, and the one just set wins.
      - has: [automaticUpdatePolicy, call.old.onDeployUpdatePolicy]
        set: {onDeployUpdatePolicy: null}
      - set: {automaticUpdatePolicy: {}}
      - has: [onDeployUpdatePolicy]
        set: {automaticUpdatePolicy: null, onDeployUpdatePolicy.runtimeVersion: "${runtime}_20260101_RC00"}

    deploys: true
    state_field: status
    phases:
      creating: &deploying [{set: {status: DEPLOY_IN_PROGRESS, updateTime: "${call.now}"}}]
      updating: *deploying
      deleting: [{set: {status: DELETE_IN_PROGRESS, updateTime: "${call.now}"}}]
      ready: [{set: {status: ACTIVE, updateTime: "${call.now}", sourceToken: null}}]
      creating_failed: [{set: {status: OFFLINE}}]
      updating_failed: [{has: [sandbox.runs], set: {status: UNKNOWN}}]
      deleting_failed: [{set: {status: UNKNOWN}}]
    operation:
      - set:
          metadata:
            "@type": type.googleapis.com/google.cloud.functions.v1.OperationMetadataV1
            target: ${call.name}
            type: DELETE_FUNCTION
            updateTime: ${call.now}
      - when: {call.method: Create}
        set: {metadata.type: CREATE_FUNCTION}
      - when: {call.method: Patch}
        set: {metadata.type: UPDATE_FUNCTION}
      - when: {call.method: Create|Patch}
        set: {metadata.request: "${call.body}", metadata.request.@type: type.googleapis.com/google.cloud.functions.v1.CloudFunction}
